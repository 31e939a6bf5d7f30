// Writes FBX 7 files for tests and benchmarks.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace kiln::testing {

using Reals = std::vector<double>;
using Integers = std::vector<std::int32_t>;
using FbxId = std::int64_t;

/// An object's name and class, which the two forms of the file spell differently.
struct FbxName {
    std::string name;
    std::string type;
};

struct FbxBytes {
    std::string bytes;
};

using FbxValue = std::variant<int, std::int64_t, double, char, std::string, FbxName, FbxBytes,
                              Reals, Integers, std::vector<std::int64_t>, std::vector<float>>;

struct FbxRecord {
    std::string name;
    std::vector<FbxValue> values;
    std::vector<FbxRecord> children;
};

using FbxRecords = std::vector<FbxRecord>;

FbxRecord fbx_vector(const std::string& name, double x, double y, double z);
FbxRecord fbx_number(const std::string& name, double value);
FbxRecord fbx_choice(const std::string& name, int value);

/// Such as `fbx_layer("UV", "ByPolygonVertex", {{"UV", {…}}})`. It is indexed if it has two arrays.
FbxRecord fbx_layer(const std::string& kind, const std::string& mapping, FbxRecords arrays,
                    int number = 0);

/// Column-major.
Reals fbx_shift(double x, double y, double z);

struct FbxCurve {
    Reals seconds;
    std::vector<float> values;
    int flags = 0x4;  ///< Linear.
    std::vector<float> slopes{0, 0, 0, 0};
    FbxRecords more;
};

/// In metres and with Y up, unless `settings` says otherwise.
class FbxFile {
public:
    explicit FbxFile(FbxRecords settings = {}, std::string program = "Tests");

    FbxId add(const std::string& type, const std::string& name, const std::string& subtype,
              FbxRecords properties = {}, FbxRecords children = {});
    void connect(FbxId source, FbxId target, const std::string& property = "");

    FbxId node(const std::string& name, FbxId parent = 0, FbxRecords properties = {},
               const std::string& subtype = "Null");

    /// A face's last index is inverted, as in the file.
    FbxId mesh(FbxId node, const Reals& points, const Integers& faces, FbxRecords layers = {});
    FbxId skin(FbxId mesh, const std::string& type = "Linear");

    /// The joint stood at `at`, unturned, and the mesh at the origin.
    void bind(FbxId skin, FbxId joint, std::array<double, 3> at, const Integers& points,
              const Reals& weights);

    /// Gives its first layer.
    FbxId take(const std::string& name, double start, double stop);
    FbxId layer(FbxRecords properties);
    void animate(FbxId layer, FbxId object, const std::string& property,
                 const std::vector<std::pair<std::string, FbxCurve>>& components);

    /// A material on the node, with a texture on one of its properties. Gives the texture.
    FbxId texture(FbxId node, const std::string& slot, const std::string& path);

    std::string ascii(int version = 7400) const;
    std::string binary(int version = 7400, bool is_big_endian = false) const;

private:
    FbxRecords records(int version) const;

    FbxRecords settings_;
    std::string program_;
    FbxRecords objects_;
    FbxRecords connections_;
    FbxId last_stack_ = 0;
};

}  // namespace kiln::testing
