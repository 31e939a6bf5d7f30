#include "kiln/transform.h"

#include <cmath>
#include <cstddef>

namespace kiln {
namespace {

Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec3 operator*(Vec3 a, float factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
float dot(Quat a, Quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Vec3 column(const Mat4& matrix, std::size_t index) {
    return {matrix.values[index * 4], matrix.values[index * 4 + 1], matrix.values[index * 4 + 2]};
}

void set_column(Mat4& matrix, std::size_t index, Vec3 value) {
    matrix.values[index * 4] = value.x;
    matrix.values[index * 4 + 1] = value.y;
    matrix.values[index * 4 + 2] = value.z;
}

Vec3 lerp(Vec3 from, Vec3 to, float fraction) { return from * (1 - fraction) + to * fraction; }

Quat slerp(Quat from, Quat to, float fraction) {
    const float cosine = dot(from, to);
    float from_share = 1 - fraction;
    float to_share = fraction;
    // Closer than this the arc is as good as straight, and the sines lose their precision.
    if (std::abs(cosine) < 0.9995F) {
        const float angle = std::acos(std::abs(cosine));
        from_share = std::sin(from_share * angle);
        to_share = std::sin(to_share * angle);
    }
    if (cosine < 0) {
        to_share = -to_share;
    }
    const Quat sum{from.x * from_share + to.x * to_share, from.y * from_share + to.y * to_share,
                   from.z * from_share + to.z * to_share, from.w * from_share + to.w * to_share};
    const float length = std::sqrt(dot(sum, sum));
    return {sum.x / length, sum.y / length, sum.z / length, sum.w / length};
}

}  // namespace

Mat4 operator*(const Mat4& outer, const Mat4& inner) {
    Mat4 product;
    for (std::size_t x = 0; x < 4; ++x) {
        for (std::size_t y = 0; y < 4; ++y) {
            float sum = 0;
            for (std::size_t i = 0; i < 4; ++i) {
                sum += outer.values[i * 4 + y] * inner.values[x * 4 + i];
            }
            product.values[x * 4 + y] = sum;
        }
    }
    return product;
}

Mat4 to_matrix(const Transform& transform) {
    const auto [x, y, z, w] = transform.rotation;
    const Vec3 right{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
    const Vec3 up{2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
    const Vec3 back{2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
    Mat4 matrix;
    set_column(matrix, 0, right * transform.scale.x);
    set_column(matrix, 1, up * transform.scale.y);
    set_column(matrix, 2, back * transform.scale.z);
    set_column(matrix, 3, transform.translation);
    return matrix;
}

Mat4 inverse(const Mat4& matrix) {
    const Vec3 first = cross(column(matrix, 1), column(matrix, 2));
    const Vec3 second = cross(column(matrix, 2), column(matrix, 0));
    const Vec3 third = cross(column(matrix, 0), column(matrix, 1));
    const float determinant = dot(third, column(matrix, 2));
    Mat4 result;
    if (determinant != 0) {
        set_column(result, 0, Vec3{first.x, second.x, third.x} * (1 / determinant));
        set_column(result, 1, Vec3{first.y, second.y, third.y} * (1 / determinant));
        set_column(result, 2, Vec3{first.z, second.z, third.z} * (1 / determinant));
        set_column(result, 3, transform_point(result, column(matrix, 3)) * -1);
    }
    return result;
}

Transform interpolate(const Transform& from, const Transform& to, float fraction) {
    return {lerp(from.translation, to.translation, fraction),
            slerp(from.rotation, to.rotation, fraction), lerp(from.scale, to.scale, fraction)};
}

Vec3 transform_point(const Mat4& matrix, Vec3 point) {
    return column(matrix, 0) * point.x + column(matrix, 1) * point.y + column(matrix, 2) * point.z +
           column(matrix, 3);
}

Vec3 transform_normal(const Mat4& matrix, Vec3 normal) {
    // The cofactor matrix is the inverse transpose times the determinant.
    const Vec3 x = column(matrix, 0);
    const Vec3 y = column(matrix, 1);
    const Vec3 z = column(matrix, 2);
    const Vec3 turned = cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z;
    const float length = std::sqrt(dot(turned, turned));
    return length > 0 ? turned * ((mirrors(matrix) ? -1.0F : 1.0F) / length) : normal;
}

bool mirrors(const Mat4& matrix) {
    return dot(cross(column(matrix, 0), column(matrix, 1)), column(matrix, 2)) < 0;
}

}  // namespace kiln
