#include "engine/io/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "engine/io/limits.h"
#include "engine/io/unreadable.h"

namespace weightroom {
namespace {

Unreadable undecodable() {
    return damaged("its Draco-compressed geometry cannot be decoded");
}

/// The decoder allocates for the counts at the head of the stream, whatever the glTF around it says.
void check_counts(draco::DecoderBuffer stream) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok()) {
        throw undecodable();
    }
    // The only bitstream that glTF allows, and the one whose layout is read here.
    constexpr int bitstream = DRACO_BITSTREAM_VERSION(2, 2);
    if (DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor) != bitstream) {
        throw Unreadable(
            "its geometry is compressed with a version of Draco that glTF does not allow. Export "
            "it without compression.");
    }
    stream.set_bitstream_version(bitstream);
    draco::GeometryMetadata metadata;
    const bool edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    std::uint8_t traversal = 0;
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    if (((header.flags & METADATA_FLAG_MASK) != 0 &&
         !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata)) ||
        (edgebreaker && !stream.Decode(&traversal)) || !draco::DecodeVarint(&first, &stream) ||
        !draco::DecodeVarint(&second, &stream)) {
        throw undecodable();
    }
    check_limit(edgebreaker ? first : second, vertex_limit);
    check_limit(edgebreaker ? second : first, triangle_limit);
}

} // namespace

DracoMesh::DracoMesh(std::span<const unsigned char> bytes) {
    draco::DecoderBuffer stream;
    stream.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    check_counts(stream);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&stream);
    if (!decoded.ok()) {
        throw undecodable();
    }
    mesh_ = std::move(decoded).value();
}

DracoMesh::~DracoMesh() = default;

std::size_t DracoMesh::vertex_count() const {
    return mesh_->num_points();
}

std::vector<double> DracoMesh::corners() const {
    std::vector<double> corners;
    corners.reserve(std::size_t{3} * mesh_->num_faces());
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh_->face(face)) {
            corners.push_back(corner.value());
        }
    }
    return corners;
}

std::vector<double> DracoMesh::attribute(std::uint32_t id, std::size_t width) const {
    const draco::PointAttribute* const given = mesh_->GetAttributeByUniqueId(id);
    if (given == nullptr || given->buffer() == nullptr || given->num_components() != width ||
        (!given->is_mapping_identity() && given->indices_map_size() < vertex_count())) {
        throw undecodable();
    }
    // Without the flag, conversion leaves whole numbers as they are.
    draco::GeometryAttribute unscaled = *given;
    unscaled.set_normalized(false);
    std::vector<double> numbers(vertex_count() * width);
    for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
        const draco::AttributeValueIndex value = given->mapped_index(point);
        if (value.value() >= given->size() ||
            !unscaled.ConvertValue(value, &numbers[point.value() * width])) {
            throw undecodable();
        }
    }
    return numbers;
}

} // namespace weightroom
