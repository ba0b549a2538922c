#include "engine/edit/match.h"

#include <deque>
#include <map>
#include <numeric>

#include "engine/nearest.h"

namespace weightroom {
namespace {

/// How far a vertex may be from its place, as a share of the model's size: room for 10-bit quantisation.
constexpr float place_tolerance = 2e-3F;
/// Vertices this much farther off than the nearest are at the same place, and their normals choose.
constexpr float tie_tolerance = 1e-6F;

std::vector<bool> corners_of(const Mesh& mesh) {
    std::vector<bool> corner(mesh.positions.size());
    for (const Triangle& triangle : mesh.triangles) {
        for (const VertexId vertex : triangle) {
            corner[vertex] = true;
        }
    }
    return corner;
}

/// Loose vertices are left out, since other programs drop them.
Bounds skin_bounds(const Mesh& mesh) {
    const std::vector<bool> corner = corners_of(mesh);
    std::vector<Vec3> places;
    for (VertexId vertex = 0; vertex < corner.size(); ++vertex) {
        if (corner[vertex]) {
            places.push_back(mesh.positions[vertex]);
        }
    }
    return bounds_of(places.empty() ? mesh.positions : places);
}

MeshMatch match_by_place(const Mesh& ours, const Mesh& theirs, const Affine& to_ours, float size) {
    std::vector<Vec3> places = theirs.positions;
    for (Vec3& place : places) {
        place = transform_point(to_ours, place);
    }
    const PlaceIndex index(places);
    const std::vector<bool> corner = corners_of(ours);
    MeshMatch match{.to_ours = to_ours};
    for (VertexId vertex = 0; vertex < ours.positions.size(); ++vertex) {
        const Vec3 place = ours.positions[vertex];
        VertexId best = index.nearest(place);
        const float gap = distance(place, places[best]);
        if (gap > place_tolerance * size) {
            match.strays += corner[vertex] ? 1U : 0U;
        } else {
            const auto turn = [&](VertexId other) {
                return distance(ours.normals[vertex], theirs.normals[other]);
            };
            for (const VertexId other : index.within(place, gap + tie_tolerance * size)) {
                if (turn(other) < turn(best) || (other == vertex && turn(other) == turn(best))) {
                    best = other;
                }
            }
        }
        match.vertices.push_back(best);
    }
    return match;
}

} // namespace

Affine fitting(const Bounds& from, const Bounds& to) {
    const float scale = from.diagonal() > 0 ? to.diagonal() / from.diagonal() : 1;
    return compose(to.centre() - from.centre() * scale, {}, {scale, scale, scale});
}

MeshMatch match_vertices(const Mesh& ours, const Mesh& theirs) {
    const Bounds bounds = skin_bounds(ours);
    const Affine fitted = fitting(skin_bounds(theirs), bounds);
    if (ours.positions.size() == theirs.positions.size() &&
        (ours.triangles == theirs.triangles || ours.positions == theirs.positions)) {
        MeshMatch match{std::vector<VertexId>(ours.positions.size()), fitted};
        std::iota(match.vertices.begin(), match.vertices.end(), 0);
        return match;
    }
    MeshMatch in_place = match_by_place(ours, theirs, {}, bounds.diagonal());
    if (in_place.strays == 0) {
        return in_place;
    }
    MeshMatch moved = match_by_place(ours, theirs, fitted, bounds.diagonal());
    return moved.strays < in_place.strays ? std::move(moved) : std::move(in_place);
}

std::vector<std::optional<JointId>> match_joints(const Skeleton& ours, const Skeleton& theirs) {
    std::map<std::string_view, std::deque<JointId>> unpaired;
    for (JointId joint = 0; joint < ours.size(); ++joint) {
        unpaired[ours[joint].name].push_back(joint);
    }
    std::vector<std::optional<JointId>> match(theirs.size());
    for (JointId joint = 0; joint < theirs.size(); ++joint) {
        if (std::deque<JointId>& namesakes = unpaired[theirs[joint].name]; !namesakes.empty()) {
            match[joint] = namesakes.front();
            namesakes.pop_front();
        }
    }
    return match;
}

Weights matched_weights(const Weights& theirs, const MeshMatch& match, std::span<const JointId> joints) {
    Weights weights(match.vertices.size());
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        for (const Influence& influence : theirs[match.vertices[vertex]]) {
            add_scaled(weights[vertex], {{joints[influence.joint], influence.weight}}, 1);
        }
    }
    return weights;
}

} // namespace weightroom
