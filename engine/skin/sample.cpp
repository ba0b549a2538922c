#include "engine/skin/sample.h"

#include <random>

namespace weightroom {
namespace {

/// In the sample's units. Floats round near 1e-6 there, and the slightest wrong influence moves a vertex by
/// 1e-2.
constexpr float sample_tolerance = 1e-4F;

/// Joints stay this near one common turn. Further apart, a linear blend flattens space and its normals are
/// noise.
constexpr float spread_degrees = 50;

/// The standard fixes what the generator gives, but not what its distributions make of that.
class Dice {
public:
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(generator_() >> 8U) / static_cast<float>(1U << 24U);
    }
    Vec3 vector(float low, float high) {
        return {between(low, high), between(low, high), between(low, high)};
    }
    std::size_t below(std::size_t count) { return generator_() % count; }

private:
    std::mt19937 generator_;
};

Affine random_matrix(Dice& dice, bool stretched) {
    // Here the sign of a matrix's quaternion is most apt to change, so both hemispheres occur.
    const Quat common = turn_about(normalized({1, -1, 0}), 180);
    const Vec3 axis = normalized(dice.vector(-1, 1));
    const Quat turn = common * turn_about(axis, dice.between(0, spread_degrees));
    const Affine rigid = compose(dice.vector(-1, 1), turn);
    if (!stretched) {
        return rigid;
    }
    Affine stretch = compose({}, {}, dice.vector(0.6F, 1.6F));
    stretch.y.x = dice.between(-0.3F, 0.3F);
    return rigid * stretch;
}

} // namespace

SkinSample make_sample(const SampleShape& shape) {
    Dice dice;
    SkinSample sample{.weights = Weights(shape.vertices)};
    for (std::size_t joint = 0; joint < shape.joints; ++joint) {
        sample.matrices.push_back(random_matrix(dice, shape.stretched));
    }
    for (std::size_t vertex = 0; vertex < shape.vertices; ++vertex) {
        sample.mesh.positions.push_back(dice.vector(-1, 1));
        sample.mesh.normals.push_back(normalized(dice.vector(-1, 1)));
        const std::size_t count =
            shape.fewest_influences + dice.below(shape.most_influences - shape.fewest_influences + 1);
        Influences& row = sample.weights[vertex];
        while (row.size() < count) {
            const std::size_t run = vertex * (shape.joints - shape.most_influences + 1) / shape.vertices;
            const auto joint = static_cast<JointId>(shape.in_runs ? run + dice.below(shape.most_influences)
                                                                  : dice.below(shape.joints));
            set_weight(row, joint, dice.between(0.2F, 1.8F) / static_cast<float>(count));
        }
    }
    for (std::size_t index = 0; index < shape.morphs; ++index) {
        Morph& morph =
            sample.morphs.emplace_back(Morph{static_cast<VertexId>(dice.below(shape.vertices / 2 + 1))});
        morph.offsets.resize(dice.below(shape.vertices - morph.first_vertex + 1));
        std::ranges::generate(morph.offsets, [&] { return dice.vector(-0.2F, 0.2F); });
        sample.amounts.push_back(index % 3 == 1 ? 0 : dice.between(-1, 1));
    }
    return sample;
}

PosedMesh expected_of(const SkinSample& sample, SkinMethod method, WeightUse use) {
    Mesh mesh = sample.mesh;
    for (std::size_t index = 0; index < sample.morphs.size(); ++index) {
        const auto& [first, offsets] = sample.morphs[index];
        for (std::size_t at = 0; at < offsets.size(); ++at) {
            mesh.positions[first + at] += offsets[at] * sample.amounts[index];
        }
    }
    return skin_reference(mesh, sample.weights, sample.matrices, method, use);
}

SmoothingPatch patch_of(const SkinSample& sample) {
    constexpr std::uint32_t grid_width = 37;
    Dice dice;
    SmoothingPatch patch;
    for (const Influences& row : sample.weights) {
        if (!row.empty()) {
            patch.rows.push_back(row);
        }
    }
    const auto points = static_cast<std::uint32_t>(patch.rows.size());
    for (std::uint32_t point = 0; point < points - points / 8; ++point) {
        for (const std::uint32_t next : {point - grid_width, point - 1, point + 1, point + grid_width}) {
            if (next < points) {
                patch.rings.push_back(next);
            }
        }
        patch.ring_starts.push_back(static_cast<std::uint32_t>(patch.rings.size()));
        patch.strengths.push_back(dice.between(0.1F, 1));
    }
    return patch;
}

Gauges gauges_of(const SkinSample& sample, std::size_t gauges_each) {
    Gauges gauges;
    const std::size_t vertices = sample.weights.size();
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        gauges.add_site(vertex % 2 == 0 ? Vec3{} : sample.mesh.normals[vertex]);
        for (std::size_t step = 1; step <= gauges_each; ++step) {
            gauges.add(sample.mesh.positions[vertex], sample.weights[vertex],
                       sample.weights[(vertex + step) % vertices], 1);
        }
    }
    return gauges;
}

PoseTable poses_of(const SkinSample& sample, std::size_t poses) {
    Dice dice;
    PoseTable table(sample.matrices.size());
    std::vector<Affine> matrices(sample.matrices.size());
    for (std::size_t pose = 0; pose < poses; ++pose) {
        std::ranges::generate(matrices, [&] { return random_matrix(dice, pose % 2 == 1); });
        table.add(matrices);
    }
    return table;
}

bool agrees(SkinError error) {
    return error.position <= sample_tolerance && error.normal <= sample_tolerance;
}

} // namespace weightroom
