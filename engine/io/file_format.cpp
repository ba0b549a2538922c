#include "engine/io/file_format.h"

#include <fmt/core.h>

#include <array>

#include "engine/io/container.h"
#include "engine/io/import/statements.h"
#include "engine/io/text_file.h"

namespace weightroom {
namespace {

struct Signature {
    std::string_view start;
    std::string_view kind;
    std::string_view advice;
};

constexpr std::string_view choose_model = "Choose a .glb, .gltf, .vrm, .fbx or .obj file.";
constexpr std::string_view unpack_it = "Unpack it, and open the model inside.";
constexpr std::string_view fetch_it = "The download saved a page in place of the model: download it again.";
constexpr std::array signatures{
    Signature{"BLENDER", "a Blender file", export_from_blender},
    Signature{"ply", "a PLY file", export_from_blender},
    Signature{"solid ", "an STL file", export_from_blender},
    Signature{"#usda", "a USD file", export_from_blender},
    Signature{"PXR-USDC", "a USD file", export_from_blender},
    Signature{"HIERARCHY", "a BVH motion file, which has no skin", choose_model},
    Signature{"\x89PNG", "a PNG picture", choose_model},
    Signature{"\xFF\xD8\xFF", "a JPEG picture", choose_model},
    Signature{"%PDF", "a PDF document", choose_model},
    Signature{"PK\x03\x04", "a zip archive", unpack_it},
    Signature{"\x1F\x8B", "a gzip archive", unpack_it},
    Signature{"version https://git-lfs", "a Git LFS pointer",
              "Run \"git lfs pull\" to fetch the model itself."},
    Signature{"<!DOCTYPE html", "a web page", fetch_it},
    Signature{"<!doctype html", "a web page", fetch_it},
    Signature{"<html", "a web page", fetch_it},
    Signature{"<?xml", "an XML file, perhaps COLLADA", export_from_blender},
};

/// OBJ has no signature, but its first vertex follows at most some comments and names.
bool has_obj_vertex(std::string_view opening) {
    for (Statements statement(opening); statement.next();) {
        if (statement.keyword() == "v" && !statement.words().empty()) {
            return true;
        }
    }
    return false;
}

} // namespace

Format format_of(std::string_view bytes) {
    if (bytes.empty()) {
        throw Unreadable("the file is empty. Export or download it again.");
    }
    constexpr std::size_t opening_size = 65536;
    const std::string_view opening = without_leading_blanks(bytes).substr(0, opening_size);
    if (starts_as_glb(bytes) || opening.starts_with('{')) {
        return Format::gltf;
    }
    for (const Signature& signature : signatures) {
        if (opening.starts_with(signature.start)) {
            throw Unreadable(fmt::format("this is not glTF, FBX or OBJ: it looks like {}. {}", signature.kind,
                                         signature.advice));
        }
    }
    if (bytes.starts_with("Kaydara") || opening.starts_with("; FBX") ||
        opening.find("FBXHeaderExtension:") != std::string_view::npos) {
        return Format::fbx;
    }
    if (has_obj_vertex(opening.substr(0, opening.find('\0')))) {
        return Format::obj;
    }
    throw Unreadable(fmt::format("this is not glTF, FBX or OBJ. {}", choose_model));
}

} // namespace weightroom
