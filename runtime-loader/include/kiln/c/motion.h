// Loops, root motion, events, and poses on another skeleton. Times are in seconds, and `to` may be
// before `from`. If a clip loops, they may lie any number of cycles before or after it.
#pragma once

#include "kiln/c/pose.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Returns whether a rule marks the clip as a loop.
bool kiln_clip_loops(const KilnClip* clip);

/// Returns a time within the clip: wrapped if the clip loops, and otherwise held at its ends.
float kiln_clip_wrap(const KilnClip* clip, double time);

/// A move of a character, which travels and then turns.
typedef struct KilnRootMotion {
    KilnVec3 travel;  ///< In meters, along the character's axes as they were before the move.
    float turn;       ///< In radians about Y, counterclockwise from above.
} KilnRootMotion;

/// Returns whether a rule has taken the character's travel or turn out of the clip.
bool kiln_clip_has_root_motion(const KilnClip* clip);

/// Returns how the character moves between two times. A clip without root motion gives no move.
KilnRootMotion kiln_root_motion(const KilnClip* clip, double from, double to);

/// Returns where the character stood in the clip's own file, as a move from the origin.
KilnRootMotion kiln_root_at(const KilnClip* clip, float time);

/// Returns `from` at 0 and `to` at 1.
KilnRootMotion kiln_blend_root_motion(KilnRootMotion from, KilnRootMotion to, float fraction);

/// Moves a character's transform. The travel grows with the character's scale.
void kiln_move_by(KilnTransform* character, KilnRootMotion motion);

/// A moment of a clip, such as a footstep.
typedef struct KilnEvent {
    KilnId id;      ///< The id of its name.
    KilnText name;  ///< It lies in the pack.
    float time;
    float value;  ///< That of the keyed attribute, or 1 for an event from a rule.
} KilnEvent;

/// Returns the number of a clip's events.
size_t kiln_clip_event_count(const KilnClip* clip);

/// Returns an event, or an empty one for an index out of range. They are in the order of time.
KilnEvent kiln_clip_event(const KilnClip* clip, size_t index);

/// Fills the caller's `events` with those that the clip passes between two times, as far as
/// `capacity` allows, and returns how many there are in all. An event at `from` counts, and one at
/// `to` does not, unless a clip that does not loop ends there.
size_t kiln_events_between(const KilnClip* clip, double from, double to, KilnEvent* events,
                           size_t capacity);

/// kiln/retargeter.h explains these.
enum { KILN_RETARGET_FROM_REST, KILN_RETARGET_COPY };

/// Carries poses from one skeleton to another of other proportions, on one thread at a time.
typedef struct KilnRetargeter {
    KilnVec3 travel_scale;  ///< Multiply the travel of the source's root motion by this.
    uint64_t opaque[12];
} KilnRetargeter;

/// Returns how many bytes `kiln_retargeter_bind` needs, at any alignment.
size_t kiln_retargeter_memory_needed(const KilnScene* source, const KilnScene* target);

/// Pairs two scenes' bones by name. The retargeter points into their packs and into the caller's
/// `memory`. It fails with `KILN_BUFFER_TOO_SMALL`, with `KILN_NOT_FOUND` if the skeletons have no
/// bone in common, and with `KILN_AMBIGUOUS` if a name fits several of the source's bones.
KilnError kiln_retargeter_bind(const KilnScene* source, const KilnScene* target, uint32_t mode,
                               void* memory, size_t size, KilnRetargeter* retargeter);

/// Returns the source's node that one of the target's follows, or `KILN_NO_INDEX`.
uint32_t kiln_retargeter_source_of(const KilnRetargeter* retargeter, size_t target_node);

/// Sets the paired bones in `target_locals`, which must hold a pose, such as the saved one. It
/// fails with `KILN_BUFFER_TOO_SMALL` unless both arrays have an item for each node of their scene.
KilnError kiln_retargeter_apply(const KilnRetargeter* retargeter,
                                const KilnTransform* source_locals, size_t source_count,
                                KilnTransform* target_locals, size_t target_count);

#ifdef __cplusplus
}
#endif
