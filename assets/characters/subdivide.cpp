#include <algorithm>
#include <map>
#include <utility>

#include "assets/characters/cage.h"

namespace weightroom::modelling {
namespace {

/// A weighted mean of cage points.
struct Mix {
    Vec3 point;
    float freedom = 0;
    float weight = 0;

    void add(const Mix& other, float share) {
        point += other.point * (share / other.weight);
        freedom += other.freedom * (share / other.weight);
        weight += share;
    }
};

} // namespace

Cage subdivided(const Cage& cage) {
    const std::vector<bool> seam = seam_of(cage);
    std::vector<float> valence(cage.points.size());
    for (const Loop& face : cage.faces) {
        for (const VertexId vertex : face) {
            valence[vertex] += seam[vertex] ? 2.0F : 1.0F;
        }
    }

    // Each face adds its share to the new points that it touches. A new point is named by the ends of its
    // edge, or by its old vertex twice.
    std::vector<Mix> mixes;
    std::map<std::pair<VertexId, VertexId>, VertexId> made;
    const auto between = [&](VertexId a, VertexId b) {
        const auto entry = made.try_emplace(std::minmax(a, b), static_cast<VertexId>(mixes.size()));
        if (entry.second) {
            mixes.emplace_back();
        }
        return entry.first->second;
    };
    const auto old = [&](VertexId vertex) { return Mix{cage.points[vertex], cage.freedom[vertex], 1}; };
    Cage fine;
    for (const Loop& face : cage.faces) {
        Mix centre;
        for (const VertexId vertex : face) {
            centre.add(old(vertex), 1);
        }
        const auto middle = static_cast<VertexId>(mixes.size());
        mixes.push_back(centre);
        for (std::size_t corner = 0; corner < face.size(); ++corner) {
            const VertexId before = face[(corner + face.size() - 1) % face.size()];
            const VertexId here = face[corner];
            const VertexId after = face[(corner + 1) % face.size()];
            const Loop quad{between(here, here), between(here, after), middle, between(before, here)};
            mixes[quad[0]].add(centre, 1);
            mixes[quad[0]].add(old(before), 0.5F);
            mixes[quad[0]].add(old(after), 0.5F);
            mixes[quad[0]].add(old(here), valence[here] - 2);
            mixes[quad[1]].add(centre, 1);
            mixes[quad[1]].add(old(here), 0.5F);
            mixes[quad[1]].add(old(after), 0.5F);
            mixes[quad[3]].add(centre, 1);
            mixes[quad[3]].add(old(here), 0.5F);
            mixes[quad[3]].add(old(before), 0.5F);
            fine.faces.push_back(quad);
        }
    }
    for (const Mix& mix : mixes) {
        add_points(fine, {mix.point / mix.weight}, mix.freedom / mix.weight);
    }
    const std::vector<bool> fine_seam = seam_of(fine);
    for (std::size_t vertex = 0; vertex < fine.points.size(); ++vertex) {
        if (fine_seam[vertex]) {
            fine.points[vertex].x = 0;
        }
    }
    return fine;
}

} // namespace weightroom::modelling
