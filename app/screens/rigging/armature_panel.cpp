#include <fmt/core.h>

#include <algorithm>

#include "app/screens/rigging/bone_editor.h"
#include "app/screens/rigging/rig_form.h"
#include "app/screens/rigging/rig_panels.h"

namespace weightroom {
namespace {

class ArmaturePanel final : public RigPanel {
public:
    using RigPanel::RigPanel;

    void draw() override {
        if (editor_.on && !is_at_rest(desk_)) {
            editor_.stop();
        }
        if (desk_.body().skeleton.joints.empty()) {
            paragraph("This model has no bones. Start with one, and add each of the rest to the last.");
            add_button({.name = "bone.add", .label = "Add a bone", .look = Look::primary}, std::nullopt);
            return;
        }
        draw_mode_row();
        joint_at_hand_row(desk_);
        draw_place();
        draw_traits();
        draw_structure();
        draw_collections();
    }

    PictureMode* mode() override { return editor_.on ? &editor_ : nullptr; }
    void put_down() override { editor_.stop(); }

private:
    JointId joint() const { return desk_.state.joint; }
    void edit(rigging::EditBone change) {
        change.joint = joint();
        change.mirror = editor_.mirror;
        desk_.send(action_of({std::move(change)}));
    }

    void add_button(Button spec, std::optional<JointId> parent) {
        spec.icon = icon::plus;
        spec.tip = "A new bone, from the tail of the joint at hand";
        if (rig_button(desk_, spec)) {
            come_to_rest(desk_);
            editor_.on = true;
            desk_.send(action_of({rigging::AddBone{.parent = parent}}));
        }
    }

    void draw_mode_row() {
        const Button mirror{.name = "bones.mirror",
                            .label = "Mirror",
                            .width = px(66),
                            .on = editor_.mirror,
                            .tip = "The twin's head and tail go to the mirror images"};
        if (rig_button(desk_, {.name = "bones.edit",
                               .label = "Edit bones",
                               .icon = icon::hand,
                               .width = room() - mirror.width - px(10),
                               .on = editor_.on,
                               .tip = editor_.on ? "Back to posing (Esc)"
                                                 : "Drag heads and tails. The weights stay as they are."})) {
            come_to_rest(desk_);
            editor_.on = !editor_.on;
        }
        ImGui::SameLine(0, px(10));
        editor_.mirror = editor_.mirror != tick_box(mirror);
    }

    void draw_place() {
        const Skeleton& skeleton = desk_.body().skeleton;
        const Joint& bone = skeleton[joint()];
        constexpr std::string_view place_tip = "X, Y and Z. Click to type others.";
        row_label("Name");
        if (auto name = fields_.text({.name = "bone.name"}, bone.name, "Click to rename it")) {
            edit({.called = std::move(name)});
        }
        row_label("Parent");
        if (const auto parent = joint_or_none(skeleton, bone.parent,
                                              {.name = "bone.parent", .tip = "The joint that carries it"})) {
            edit({.parent = parent});
        }
        row_label("Head");
        if (const auto head = fields_.place(desk_, "bone.head", bone.head, place_tip)) {
            edit({.head = head});
        }
        row_label("Tail");
        if (const auto tail = fields_.place(desk_, "bone.tail", mean_tip(bone), place_tip)) {
            edit({.tail = tail});
        }
        const float roll = desk_.rigging()->bones[joint()].roll_degrees;
        live_slider(desk_,
                    {.name = "bone.roll",
                     .label = "Roll",
                     .value_text = fmt::format("{}°", std::lround(roll)),
                     .least = -180,
                     .most = 180,
                     .step = 1,
                     .tip = "Turns its X and Z axes about the bone. Edit bones shows them."},
                    roll, [&](float value) {
                        return RigAction{rigging::EditBone{.joint = joint(), .roll_degrees = value}};
                    });
    }

    void draw_traits() {
        const Bone bone = desk_.rigging()->bones[joint()];
        const bool deforms = desk_.body().skeleton[joint()].deforms;
        const std::array<std::string, 2> roles{"Deform", "Control"};
        row_label("Role");
        if (const auto role =
                segments({.name = "bone.role",
                          .options = roles,
                          .chosen = deforms ? 0U : 1U,
                          .tip = "A bind gives weight to a deform bone, and none to a control"})) {
            edit({.deforms = *role == 0});
        }
        row_label("Shape");
        if (const auto shape = choose_word(
                dropdown,
                {.name = "bone.shape", .tip = "What the animator takes hold of. It is as large as the bone."},
                all_control_shapes, bone.shape)) {
            edit({.shape = shape});
        }
        row_label("Collection");
        if (auto collection =
                fields_.text({.name = "bone.collection", .placeholder = "None"}, bone.collection,
                             "Bones of one collection are shown and hidden together")) {
            edit({.collection = std::move(collection)});
        }
    }

    /// A button with a count beside it.
    void counted_row(const Button& spec, const Counter& count, int& value, const RigAction& action) {
        Button narrow = spec;
        narrow.width = room() - px(counter_units + metric::gap);
        action_button(desk_, narrow, action);
        ImGui::SameLine();
        counter(count, value);
    }

    void draw_structure() {
        row_divider();
        add_button({.name = "bone.add", .label = "Add child", .width = share_of_line(2)}, joint());
        ImGui::SameLine();
        action_button(desk_,
                      {.name = "bone.delete",
                       .label = "Delete",
                       .icon = icon::close,
                       .tip = "Its children and its weight go to its parent",
                       .why_not = while_working(desk_)},
                      {rigging::DeleteBone{joint()}});
        counted_row(
            {.name = "bone.subdivide", .label = "Subdivide", .tip = "Cut it up, and share its weight out"},
            {.name = "bone.pieces", .least = 2, .most = 16, .tip = "Pieces"}, pieces_,
            {rigging::Subdivide{joint(), pieces_}});
        counted_row(
            {.name = "bone.twist",
             .label = "Twist bones",
             .tip = "Spread this joint's twist along the bone above it: choose the hand, for a forearm"},
            {.name = "bone.twists", .tip = "How many"}, twists_, {rigging::TwistBones{joint(), twists_}});
        constexpr std::string_view tip = "Make the other side's bones the mirror image, with side names";
        section_label("Symmetrise");
        if (const auto side =
                button_pair(desk_, {.name = "bones.from_left", .label = "Left to right", .tip = tip},
                            {.name = "bones.from_right", .label = "Right to left", .tip = tip})) {
            desk_.send(action_of(
                {rigging::Symmetrize{*side == 0 ? MirrorFrom::positive_x : MirrorFrom::negative_x}}));
        }
    }

    void draw_collections() {
        std::set<std::string> names;
        for (const Bone& bone : desk_.rigging()->bones) {
            names.insert(bone.collection);
        }
        names.erase("");
        if (!names.empty()) {
            rig_section("Collections");
        }
        for (const std::string& name : names) {
            const bool shown = !desk_.hidden_collections.contains(name);
            if (tick_box({.name = "collection." + name,
                          .label = name,
                          .width = room(),
                          .height_units = 20,
                          .on = shown,
                          .tip = "Show or hide its bones"}) &&
                desk_.hidden_collections.erase(name) == 0) {
                desk_.hidden_collections.insert(name);
            }
        }
    }

    BoneEditor editor_{desk_};
    Fields fields_;
    int pieces_ = 2;
    int twists_ = 2;
};

} // namespace

std::unique_ptr<RigPanel> armature_panel(Desk& desk) {
    return std::make_unique<ArmaturePanel>(desk);
}

} // namespace weightroom
