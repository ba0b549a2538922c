#include "engine/io/obj.h"

#include <fmt/format.h> // Not core.h: clang cannot link to the format_to that g++ compiled into the library.

#include <iterator>

#include "engine/io/file.h"

namespace weightroom {

void write_obj(const Mesh& mesh, const std::filesystem::path& file) {
    std::string text = "# Posed by Weightroom\n";
    const auto out = std::back_inserter(text);
    for (const Vec3 position : mesh.positions) {
        fmt::format_to(out, "v {:.9g} {:.9g} {:.9g}\n", position.x, position.y, position.z);
    }
    for (const Vec3 normal : mesh.normals) {
        fmt::format_to(out, "vn {:.6f} {:.6f} {:.6f}\n", normal.x, normal.y, normal.z);
    }
    for (const Triangle& triangle : mesh.triangles) {
        fmt::format_to(out, "f {0}//{0} {1}//{1} {2}//{2}\n", triangle[0] + 1, triangle[1] + 1,
                       triangle[2] + 1);
    }
    replace_file(file, text);
}

} // namespace weightroom
