// How values pass between the C interface and the loader.
#pragma once

#include <bit>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

#include "kiln/c/packs.h"
#include "kiln/collision.h"
#include "kiln/manifest.h"
#include "kiln/pack_set.h"

namespace kiln::c {

/// Returns a C struct with a view copied into its `opaque` array. `held` copies it out again.
template <class Holder, class View>
Holder holding(Holder holder, const View& view) {
    static_assert(std::is_trivially_copyable_v<View>);
    static_assert(sizeof(View) <= sizeof(holder.opaque),
                  "the view has outgrown its C struct: lengthen `opaque`, and raise SOVERSION");
    std::memcpy(holder.opaque, &view, sizeof(View));
    return holder;
}

template <class View, class Holder>
View held(const Holder* holder) {
    View view;
    std::memcpy(static_cast<void*>(&view), holder->opaque, sizeof(View));
    return view;
}

/// Returns the `opaque` array as an object that is constructed there, and never copied.
template <class Object, class Holder>
auto* object_in(Holder* holder) {
    static_assert(sizeof(Object) <= sizeof(holder->opaque) && alignof(Object) <= alignof(Holder));
    using Kept = std::conditional_t<std::is_const_v<Holder>, const Object, Object>;
    return reinterpret_cast<Kept*>(holder->opaque);
}

/// Casts an array between a struct of the loader's and the C struct that has the same layout.
template <class To, class From>
auto* array_of(From* items) {
    static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
    return reinterpret_cast<std::conditional_t<std::is_const_v<From>, const To, To>*>(items);
}

template <class To, class From>
auto span_of(From* items, std::size_t count) {
    return std::span(array_of<To>(items), count);
}

/// Returns whether a C constant has the value of the loader's.
template <class Enum>
constexpr bool same(int constant, Enum value) {
    return constant == static_cast<int>(value);
}

inline KilnError to_c(Error error) { return static_cast<KilnError>(error); }
inline KilnText to_c(std::string_view text) { return {text.data(), text.size()}; }
inline KilnBytes to_c(Bytes bytes) { return {bytes.data(), bytes.size()}; }
inline KilnVec2 to_c(Vec2 vector) { return {vector.x, vector.y}; }
inline KilnVec3 to_c(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline KilnBounds to_c(Bounds bounds) { return {to_c(bounds.least), to_c(bounds.most)}; }
inline KilnHit to_c(const Hit& hit) { return {hit.t, to_c(hit.normal), hit.triangle, hit.marker}; }

inline Bytes from_c(KilnBytes bytes) {
    return {static_cast<const std::byte*>(bytes.data), bytes.size};
}
inline Vec2 from_c(KilnVec2 vector) { return {vector.x, vector.y}; }
inline Vec3 from_c(KilnVec3 vector) { return {vector.x, vector.y, vector.z}; }
inline Ray from_c(KilnRay ray) { return {from_c(ray.origin), from_c(ray.direction), ray.reach}; }

inline std::span<std::byte> memory_at(void* memory, std::size_t size) {
    return {static_cast<std::byte*>(memory), size};
}

/// What a `KilnPacks` holds.
struct Build {
    PackSet packs;
    Manifest manifest;
};

KilnPacks to_c(const Build& build, const BufferSizes& sizes);
KilnEntry entry_to_c(const Result<Entry>& entry);

template <class View>
Result<View> open_view(const KilnEntry& entry) {
    if (entry.error != KILN_OK) {
        return static_cast<Error>(entry.error);
    }
    return open_entry<View>(held<Entry>(&entry));
}

}  // namespace kiln::c
