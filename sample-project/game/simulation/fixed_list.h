#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace demo {

/// A list that never allocates. Once it is full, what is added is dropped.
template <class T, std::size_t kCapacity>
class FixedList {
public:
    /// Appends the item, unless the list is full.
    void add(const T& item) {
        if (size_ < kCapacity) {
            items_[size_++] = item;
        }
    }

    /// Removes the items that pass the test, and keeps the order of the others.
    template <class Test>
    void remove_if(const Test& test) {
        size_ = std::remove_if(begin(), end(), test) - begin();
    }

    // The rest work as in the standard containers.
    void clear() { size_ = 0; }
    bool contains(const T& item) const { return std::find(begin(), end(), item) != end(); }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == kCapacity; }
    std::size_t size() const { return size_; }

    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + size_; }

private:
    std::array<T, kCapacity> items_{};
    std::size_t size_ = 0;
};

}  // namespace demo
