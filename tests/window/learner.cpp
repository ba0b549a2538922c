#include "tests/window/learner.h"

#include <algorithm>

#include "app/course.h"
#include "app/shelf.h"
#include "app/viewport/navigation.h"
#include "engine/skin/backend.h"

namespace weightroom::test {
namespace {

// The ends of the brush's size slider, as docs/window.md gives them.
constexpr float smallest_brush = 0.2F;
constexpr float largest_brush = 3;

} // namespace

Attempt stored_attempt(const Driver& driver, std::string_view lesson) {
    Task task;
    return open_course({.store = driver.store()})->latest(lesson).value()(task).attempt;
}

Sandbox stored_sandbox(const Driver& driver) {
    Task task;
    Shelf shelf(driver.store(), "Learner");
    return shelf.from_store(shelf.recent().at(0).id)(task).sandbox;
}

void take_every_hint(Driver& driver) {
    for (int hints = 0; hints < 10 && driver.step() == "spot"; ++hints) {
        driver.click("hint");
    }
}

Learner::Learner(Driver& driver)
    : driver_(driver), attempt_(stored_attempt(driver, driver.lesson().at("id").get<std::string>())) {
    Task task;
    solution_ = solution_of(attempt_, task);
}

std::vector<Vec3> Learner::locate(const std::vector<Vec3>& places) {
    attempt_ = stored_attempt(driver_, attempt_.lesson().id);
    const Body& body = attempt_.body();
    const auto backend = make_cpu_backend();
    PosedMesh posed;
    backend->prepare(body.mesh, attempt_.bench().weights(), WeightUse::normalized)
        ->skin(skinning_matrices(body.skeleton, driver_.pose()), SkinMethod::linear, posed);
    skin_ = posed.positions;
    std::vector<Vec3> found;
    found.reserve(places.size());
    for (const Vec3 place : places) {
        found.push_back(skin_[nearest_position(body.mesh.positions, place)]);
    }
    return found;
}

std::optional<Place> Learner::on_screen(Vec3 posed, const Camera& camera) const {
    constexpr float clear_of_corners = 0.8F; // Where the notes over the picture lie.
    const Box box = driver_.box("viewport");
    const auto place = project(camera, posed, box.width / box.height);
    if (!place || std::max(std::abs(place->x), std::abs(place->y)) > clear_of_corners) {
        return std::nullopt;
    }
    return box.at((1 + place->x) / 2, (1 - place->y) / 2);
}

std::optional<Place> Learner::in_sight(Vec3 posed, const Camera& camera) const {
    const auto place = on_screen(posed, camera);
    if (!place) {
        return std::nullopt;
    }
    const Box box = driver_.box("viewport");
    const ViewPoint pixel{2 * (static_cast<float>(place->x) - box.left) / box.width - 1,
                          1 - 2 * (static_cast<float>(place->y) - box.top) / box.height};
    const auto hit =
        first_hit(skin_, attempt_.body().mesh.triangles, ray_through(camera, pixel, box.width / box.height));
    return hit && distance(hit->on(skin_), posed) < attempt_.brush_radius() / 10 ? place : std::nullopt;
}

void Learner::bring_into_sight(const std::vector<Vec3>& posed) {
    const Place middle = driver_.box("viewport").at(0.5F);
    for (int tries = 0; tries < 12; ++tries) {
        const Camera camera = driver_.camera();
        Place best;
        float best_score = 0;
        for (int right = -450; right < 450; right += 50) {
            for (int down = -150; down <= 100; down += 50) {
                const Camera turned = orbited(camera, static_cast<float>(right) * orbit_degrees_per_unit,
                                              static_cast<float>(down) * orbit_degrees_per_unit);
                if (in_sight(posed.front(), turned)) {
                    const auto seen =
                        std::ranges::count_if(posed, [&](Vec3 p) { return in_sight(p, turned).has_value(); });
                    const auto score =
                        static_cast<float>(static_cast<double>(seen) - std::hypot(right, down) / 1000);
                    best = score > best_score ? Place{right, down} : best;
                    best_score = std::max(score, best_score);
                }
            }
        }
        if (best != Place{}) {
            driver_.drag({middle, {middle.x + best.x, middle.y + best.y}}, Mouse::right);
        }
        if (in_sight(posed.front(), driver_.camera())) {
            return;
        }
        driver_.click(middle, Mouse::wheel_down);
    }
    throw std::runtime_error("No camera that the mouse can reach sees a place that the solution names.");
}

void Learner::drag_limb(const std::vector<float>& shares) {
    const Body& body = attempt_.body();
    const Turn turn = attempt_.movement().value();
    const Joint& joint = body.skeleton[turn.joint];
    const Vec3 on_bone = lerp(joint.head, mean_tip(joint), 0.7F);
    const auto place_at = [&](const Pose& pose) {
        return on_screen(transform_point(skinning_matrices(body.skeleton, pose)[turn.joint], on_bone),
                         driver_.camera())
            .value();
    };
    std::vector<Place> path{place_at(driver_.pose())};
    float from = driver_.pose().degrees(turn.joint, turn.axis);
    for (const float share : shares) {
        constexpr int steps = 8;
        for (int step = 1; step <= steps; ++step) {
            const float degrees = std::lerp(from, share * turn.degrees, static_cast<float>(step) / steps);
            path.push_back(place_at(pose_of({turn.joint, turn.axis, degrees})));
        }
        from = share * turn.degrees;
    }
    driver_.drag(path);
}

void Learner::point_at(Vec3 place) {
    const std::vector<Vec3> posed = locate({place});
    bring_into_sight(posed);
    driver_.click(in_sight(posed.front(), driver_.camera()).value());
}

action::Spot Learner::fault() const {
    for (const Action& action : solution_) {
        if (const auto* spot = std::get_if<action::Spot>(&action)) {
            return *spot;
        }
    }
    throw std::runtime_error("The solution spots nothing.");
}

void Learner::pick_joint(const std::string& menu, JointId joint) {
    const std::string& name = attempt_.body().skeleton[joint].name;
    driver_.click(menu);
    driver_.type(name);
    driver_.click("option." + name);
}

void Learner::set_counter(const std::string& counter, const std::string& field, int wanted) {
    while (driver_.screen().at(field) > wanted) {
        driver_.click(counter + ".less");
    }
    while (driver_.screen().at(field) < wanted) {
        driver_.click(counter + ".more");
    }
}

void Learner::set_slider(const std::string& slider, float share) {
    constexpr float knob_radius = 6;
    const float width = driver_.box(slider).width;
    driver_.click(slider, (knob_radius + std::clamp(share, 0.0F, 1.0F) * (width - 2 * knob_radius)) / width);
}

void Learner::smooth(const action::Smooth& smooth) {
    if (smooth.around && driver_.screen().at("joint") != *smooth.around) {
        pick_joint("joint", *smooth.around);
    }
    if (driver_.screen().at("smooth_everything") == smooth.around.has_value()) {
        driver_.click("smooth.where");
        driver_.click(smooth.around ? "option." + attempt_.body().skeleton[*smooth.around].name
                                    : "option.Whole mesh");
    }
    set_counter("smooth.passes", "passes", smooth.iterations);
    driver_.click("smooth");
}

void Learner::paint(const action::Stroke& stroke) {
    constexpr std::array modes{"Add", "Subtract", "Replace", "Scale", "Smooth", "Sharpen"};
    if (!driver_.screen().at("painting")) {
        driver_.click("paint");
    }
    driver_.click(std::string("paint.mode.") + modes.at(static_cast<std::size_t>(stroke.paint.mode)));
    if (driver_.screen().at("painted_joint") != stroke.paint.joint) {
        pick_joint("paint.joint", stroke.paint.joint);
    }
    set_slider("paint.weight", stroke.paint.weight);
    set_slider("paint.size",
               (stroke.radius / attempt_.brush_radius() - smallest_brush) / (largest_brush - smallest_brush));

    // One stroke for each run of dabs that a single view can see.
    for (std::vector<Vec3> left = stroke.dabs; !left.empty();) {
        const std::vector<Vec3> posed = locate(left);
        bring_into_sight(posed);
        std::vector<Place> path;
        for (const Vec3 dab : posed) {
            const auto place = in_sight(dab, driver_.camera());
            if (!place) {
                break;
            }
            path.push_back(*place);
        }
        driver_.drag(path);
        left.erase(left.begin(), left.begin() + static_cast<std::ptrdiff_t>(path.size()));
    }
}

bool Learner::edit(const Action& action) {
    if (const auto* smoothing = std::get_if<action::Smooth>(&action)) {
        smooth(*smoothing);
    } else if (const auto* stroke = std::get_if<action::Stroke>(&action)) {
        paint(*stroke);
    } else if (const auto* mirror = std::get_if<action::Mirror>(&action)) {
        driver_.click(mirror->from == MirrorFrom::positive_x ? "mirror.left" : "mirror.right");
    } else if (const auto* limit = std::get_if<action::Limit>(&action)) {
        set_counter("limit.count", "limit", limit->count);
        driver_.click("limit");
    } else if (std::holds_alternative<action::Fill>(action) ||
               std::holds_alternative<action::Normalize>(action)) {
        driver_.click(std::string(name_of(action)));
    } else if (const auto* setting = std::get_if<action::SetLimit>(&action)) {
        set_counter("gate_limit", "limit", setting->count);
    } else if (const auto* mark = std::get_if<action::MarkDeliberate>(&action)) {
        driver_.click("gate." + std::string(name_of(mark->gate)));
        driver_.click("deliberate");
        driver_.type(mark->reason);
        driver_.click("deliberate.confirm");
    } else {
        return false;
    }
    return true;
}

} // namespace weightroom::test
