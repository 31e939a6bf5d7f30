// A rule can take a character's travel and turn out of its clips. The clips then play in place, and
// the game moves the character by what these functions return. None of them fails.
#pragma once

#include "kiln/clip.h"

namespace kiln {

/// A move of a character, which travels and then turns.
struct RootMotion {
    Vec3 travel;  ///< In meters, along the character's axes as they were before the move.
    /// In radians about Y, counterclockwise from above. It may exceed a full turn.
    float turn = 0;
};

/// Returns how the character moves from one time of a clip to another, in seconds. `to` may be
/// before `from`. If the clip loops, the times may lie any number of cycles before or after it;
/// otherwise the character stands still there. A clip without root motion gives no move.
RootMotion root_motion(const Clip& clip, double from, double to);

/// Returns where the character stood in the clip's own file at a time, as a move from the origin.
/// The pose in place, moved by this, is the pose that the artist made.
RootMotion root_at(const Clip& clip, float time);

/// Returns `from` at 0 and `to` at 1. Blend the moves of two clips by the weight of their poses.
RootMotion interpolate(const RootMotion& from, const RootMotion& to, float fraction);

/// Returns a character's transform after a move. The travel grows with the character's scale.
Transform moved_by(const Transform& character, const RootMotion& motion);

}  // namespace kiln
