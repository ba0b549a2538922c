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
    SkinSample sample;
    for (std::size_t joint = 0; joint < shape.joints; ++joint) {
        sample.matrices.push_back(random_matrix(dice, shape.stretched));
    }
    for (std::size_t vertex = 0; vertex < shape.vertices; ++vertex) {
        sample.mesh.positions.push_back(dice.vector(-1, 1));
        sample.mesh.normals.push_back(normalized(dice.vector(-1, 1)));
        const std::size_t count =
            shape.fewest_influences + dice.below(shape.most_influences - shape.fewest_influences + 1);
        Influences& row = sample.weights.emplace_back();
        while (row.size() < count) {
            const auto joint = static_cast<JointId>(dice.below(shape.joints));
            set_weight(row, joint, dice.between(0.2F, 1.8F) / static_cast<float>(count));
        }
    }
    return sample;
}

bool agrees(SkinError error) {
    return error.position <= sample_tolerance && error.normal <= sample_tolerance;
}

} // namespace weightroom
