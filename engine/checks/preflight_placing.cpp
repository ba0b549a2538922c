// The checks of where a mesh stands, which way round, and at what size.

#include <fmt/core.h>

#include <algorithm>

#include "engine/checks/preflight_steps.h"
#include "engine/io/model.h"
#include "engine/text.h"

namespace weightroom {
namespace {

std::string axis_in_words(Vec3 axis) {
    return std::string(axis.x + axis.y + axis.z < 0 ? "-" : "+") + (axis.x != 0   ? "X"
                                                                    : axis.y != 0 ? "Y"
                                                                                  : "Z");
}

/// From the model's centre to well outside it.
std::array<Vec3, 2> arrow_from_centre(const Bounds& bounds, Vec3 direction) {
    const float half = std::abs(dot(bounds.high - bounds.low, direction)) / 2;
    return {bounds.centre(), bounds.centre() + direction * (half + 0.15F * bounds.diagonal())};
}

bool stands_upright(const PreflightSubject& subject) {
    return !subject.stance || subject.stance->up.y > 0;
}

/// A unit that a file's numbers may be in.
struct FileUnit {
    float metres = 1;
    std::string_view cause;
    std::string_view fix_title;
};

constexpr std::array file_units{
    FileUnit{0.01F, "It was probably made in centimetres", "Scale from centimetres"},
    FileUnit{0.001F, "It was probably made in millimetres", "Scale from millimetres"},
    FileUnit{0.0254F, "It was probably made in inches", "Scale from inches"},
    FileUnit{0.1F, "It was probably made in decimetres", "Scale from decimetres"},
    FileUnit{100, "Its metres were probably taken for centimetres", "Scale by 100"},
    FileUnit{1000, "Its metres were probably taken for millimetres", "Scale by 1000"}};

/// In metres.
struct SizeRange {
    float least = 0;
    float usual = 0;
    float most = 0;
};

} // namespace

float degrees_askew(const Surface& surface, const Stance& stance) {
    constexpr float least_degrees = 10;   // A prop in one hand can turn the estimate by a few.
    constexpr float most_degrees = 60;    // Beyond this, its long way runs from front to back.
    constexpr double least_breadth = 0.3; // Of all its spread. A rounder figure has no long way across.
    const Vec3 left = cross(stance.up, stance.front);
    const Vec3 centre = bounds_of(surface.points).centre();
    double area = 0;
    std::array<double, 5> sums{}; // Of x, z, xx, xz and zz.
    for (PointId point = 0; point < surface.size(); ++point) {
        const double x = dot(surface.points[point] - centre, left);
        const double z = dot(surface.points[point] - centre, stance.front);
        const std::array terms{x, z, x * x, x * z, z * z};
        for (std::size_t at = 0; at < sums.size(); ++at) {
            sums[at] += terms[at] * surface.areas[point];
        }
        area += surface.areas[point];
    }
    const double xx = sums[2] - sums[0] * sums[0] / area;
    const double xz = sums[3] - sums[0] * sums[1] / area;
    const double zz = sums[4] - sums[1] * sums[1] / area;
    const float degrees = std::round(to_degrees(static_cast<float>(std::atan2(2 * xz, xx - zz) / 2)));
    const bool plain = std::hypot(2 * xz, xx - zz) > least_breadth * (xx + zz);
    return plain && std::abs(degrees) >= least_degrees && std::abs(degrees) < most_degrees ? degrees : 0;
}

PreflightResult check_up_axis(const PreflightSubject& subject) {
    if (!subject.stance) {
        return skipped_as_no_humanoid("Check by eye that it stands with +Y up.");
    }
    PreflightResult result{.detail = "Its head is toward +Y.",
                           .arrow = arrow_from_centre(subject.bounds, subject.stance->up)};
    if (!stands_upright(subject)) {
        result.state = CheckState::fails;
        result.detail = fmt::format(
            "Its head is toward {}, and should be toward +Y.{} Stand it up, or every motion will be "
            "sideways.",
            axis_in_words(subject.stance->up),
            subject.stance->up.z > 0 ? " It probably came from a program with Z up, such as Blender." : "");
        result.fix = turns_from(*subject.stance);
        result.fix->yaw_degrees += subject.askew_degrees;
        result.fix->ground = true;
        result.fix_title = "Stand it up";
    }
    return result;
}

PreflightResult check_facing(const PreflightSubject& subject) {
    if (!subject.stance) {
        return skipped_as_no_humanoid("Check by eye that it faces +Z.");
    }
    if (!stands_upright(subject)) {
        return {.state = CheckState::skipped, .detail = "Stand it up first."};
    }
    const Stance& stance = *subject.stance;
    const float yaw = std::remainder(turns_from(stance).yaw_degrees + subject.askew_degrees, 360.0F);
    const Vec3 front = rotate(turn_about({0, 1, 0}, -subject.askew_degrees), stance.front);
    PreflightResult result{.detail = "Its toes point toward +Z, so its left is +X.",
                           .arrow = arrow_from_centre(subject.bounds, front)};
    if (yaw != 0) {
        result.state = CheckState::fails;
        result.detail = fmt::format(
            "It faces {}, and should face +Z. Turn it, or its left and right will be mixed up and its knees "
            "will bend the wrong way.",
            subject.askew_degrees != 0 ? fmt::format("{:g}° off", std::abs(yaw))
            : stance.front_is_known    ? axis_in_words(stance.front)
                                       : "along X");
        result.fix = Refit{.yaw_degrees = yaw};
        result.fix_title = std::abs(yaw) == 180 ? "Turn 180°" : fmt::format("Turn {:+g}°", yaw);
    } else if (!stance.front_is_known) {
        result.state = CheckState::asks;
        result.detail =
            "Its feet do not tell its front from its back. Check that its face is on the side of the "
            "arrow, and turn it 180° if not.";
    }
    return result;
}

PreflightResult check_scale(const PreflightSubject& subject) {
    constexpr SizeRange figure{0.5F, 1.75F, 2.75F}; // From an infant to a giant.
    constexpr SizeRange other{0.05F, 1, 20};        // From a mouse to a whale.
    constexpr float likely_factor = 1.5F;           // How far from the usual a unit may leave a figure.
    const SizeRange range = subject.stance ? figure : other;
    const Vec3 sides = subject.bounds.high - subject.bounds.low;
    const float size = subject.stance ? subject.stance->height : std::max({sides.x, sides.y, sides.z});
    const Vec3 along = subject.stance    ? subject.stance->up
                       : size == sides.y ? Vec3{0, 1, 0}
                       : size == sides.x ? Vec3{1, 0, 0}
                                         : Vec3{0, 0, 1};
    const Vec3 half = along * (std::abs(dot(sides, along)) / 2);
    PreflightResult result{
        .detail = fmt::format("It is {:.{}f} m {}.", size,
                              size < 0.1F  ? 4
                              : size < 100 ? 2
                                           : 0,
                              subject.stance ? "tall" : "long"),
        .arrow = std::array{subject.bounds.centre() - half, subject.bounds.centre() + half}};
    if (size >= range.least && size <= range.most) {
        return result;
    }
    const auto misfit = [&](const FileUnit& unit) {
        return std::abs(std::log(size * unit.metres / range.usual));
    };
    // Nothing tells the size of other things, so only the commonest unit is worth a guess.
    const FileUnit& unit =
        subject.stance ? *std::ranges::min_element(file_units, {}, misfit) : file_units.front();
    const bool likely = subject.stance
                            ? misfit(unit) < std::log(likely_factor)
                            : size * unit.metres >= range.least && size * unit.metres <= range.most;
    result.state = subject.stance && likely ? CheckState::fails : CheckState::warns;
    result.detail +=
        fmt::format(" {}. Scale it before rigging: clips, physics and other programs expect metres.",
                    likely ? unit.cause : "That is an unusual size");
    result.fix = Refit{.scale = likely ? unit.metres : range.usual / size};
    result.fix_title = likely ? std::string(unit.fix_title) : fmt::format("Scale to {:g} m", range.usual);
    return result;
}

PreflightResult check_ground(const PreflightSubject& subject) {
    constexpr float sole_share = 0.01F;  // Of its size: less than a shoe's sole.
    constexpr float aside_share = 0.15F; // Of its size: more than a tail or a prop moves its middle.
    if (!stands_upright(subject)) {
        return {.state = CheckState::skipped, .detail = "Stand it up first."};
    }
    const Bounds& bounds = subject.bounds;
    const float size = subject.stance ? subject.stance->height : bounds.diagonal();
    const Vec3 foot{bounds.centre().x, bounds.low.y, bounds.centre().z};
    const float aside = std::hypot(foot.x, foot.z);
    PreflightResult result{.detail = "It stands on y = 0, over the origin."};
    std::vector<PointId> soles;
    for (PointId point = 0; point < subject.surface.size(); ++point) {
        if (subject.surface.points[point].y < foot.y + sole_share * size) {
            soles.push_back(point);
        }
    }
    result.vertices = vertices_of(subject.surface, soles);
    if (std::abs(foot.y) > sole_share * size) {
        result.state = subject.stance ? CheckState::fails : CheckState::warns;
        result.detail = fmt::format(
            "Its lowest point is {:.3g} m {} the ground. Put it on y = 0, or it will {} in "
            "every clip.",
            std::abs(foot.y), foot.y > 0 ? "above" : "below", foot.y > 0 ? "hover" : "wade");
    } else if (aside > aside_share * size) {
        result.state = CheckState::warns;
        result.detail = fmt::format(
            "It stands {:.3g} m from the origin. Move it there, or it will swing round that point when it is "
            "turned.",
            aside);
    } else {
        return result;
    }
    result.arrow = std::array{foot, Vec3{}};
    result.fix = Refit{.ground = true};
    result.fix_title = "Put it on the ground";
    return result;
}

PreflightResult check_uneven_scale(const PreflightSubject& subject) {
    constexpr float least_ratio = 1.002F; // Above what an exporter's rounding leaves.
    std::vector<std::string> names;
    float worst = least_ratio;
    PreflightResult result{.detail = "No part of it is scaled more along one axis than another."};
    const std::span<const Node> nodes =
        subject.model != nullptr ? subject.model->nodes : std::span<const Node>();
    const std::vector<Affine> world = world_matrices(nodes);
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const Vec3 scale = most_of(nodes[node].scale, -nodes[node].scale);
        const auto [least, most] = std::minmax({scale.x, scale.y, scale.z});
        if (most > least_ratio * least) {
            names.push_back(nodes[node].name.empty() ? fmt::format("node {}", node) : nodes[node].name);
        }
        if (least > 0 && most > worst * least) {
            worst = most / least;
            const Affine& axes = world[node];
            result.arrow = arrow_from_centre(subject.bounds, normalized(most == scale.x   ? axes.x
                                                                        : most == scale.y ? axes.y
                                                                                          : axes.z));
        }
    }
    if (!names.empty()) {
        result.state = CheckState::warns;
        result.detail = fmt::format(
            "The scale of {}{} is up to {:.3g} times as much along one axis as another. A bone that turns "
            "under such a scale shears its skin. Apply the scale in the program that made it.",
            names.front(),
            names.size() > 1 ? " and " + counted(names.size() - 1, "other node", "other nodes") : "", worst);
    }
    return result;
}

} // namespace weightroom
