#pragma once

#include "kiln/id.h"
#include "kiln/layout/array.h"
#include "kiln/transform.h"

namespace kiln {

struct Key {
    float time = 0;  ///< Seconds from the clip's start.
    Transform local;
};

namespace layout {

struct TrackRecord {
    NodeId node;
    Array<Key> keys;  ///< At least one, in order of time.
};

struct ClipHeader {
    float duration = 0;
    Array<TrackRecord> tracks;  ///< Sorted by node id.
};

static_assert(sizeof(Key) == 44 && sizeof(TrackRecord) == 16 && sizeof(ClipHeader) == 12);

}  // namespace layout
}  // namespace kiln
