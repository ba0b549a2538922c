#include "app/rig_summary.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/html.h"
#include "app/report_style.h"
#include "engine/checks/rig_audit.h"
#include "engine/diagnose/audit.h"
#include "engine/diagnose/diagnose.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr std::string_view rig_summary_style = R"css(
td { vertical-align: top; }
td:first-child { white-space: nowrap; }
.passes { color: #5fd39a; } .warns { color: #ffc861; } .fails { color: #ff7d8a; } .asks { color: #86caff; }
.skipped { color: #9aa4b5; }
.card { margin: 12px 0; padding: 12px 20px; border-radius: 12px; background: #22262f; }
.card p { margin: 8px 0; }
svg { width: 48%; height: 420px; }
svg line { stroke: #edf0f5; stroke-linecap: round; } svg circle { fill: #edf0f5; }
svg .control line { stroke: #ffc861; } svg .control circle { fill: #ffc861; }
)css";

/// Each cell is HTML already.
using SummaryRow = std::vector<std::string>;

std::string summary_table(std::string_view heading, const SummaryRow& columns,
                          const std::vector<SummaryRow>& rows, std::string_view if_empty) {
    std::string html = fmt::format("<h2>{}</h2>\n", heading);
    if (rows.empty()) {
        return html + fmt::format("<p class=\"muted\">{}</p>\n", if_empty);
    }
    const auto add_row = [&](std::string_view tag, const SummaryRow& cells) {
        html += "<tr>";
        for (const std::string& cell : cells) {
            html += fmt::format("<{0}>{1}</{0}>", tag, cell);
        }
        html += "</tr>\n";
    };
    html += "<table>";
    add_row("th", columns);
    for (const SummaryRow& row : rows) {
        add_row("td", row);
    }
    return html + "</table>\n";
}

std::string summary_prose(std::string_view heading, std::string_view text, std::string_view if_empty) {
    std::string paragraphs;
    for (const std::string_view line : lines_of(text)) {
        paragraphs += trimmed(line).empty() ? "" : "<p>" + html_text(trimmed(line)) + "</p>";
    }
    return fmt::format("<h2>{}</h2>\n<div class=\"card\">{}</div>\n", heading,
                       paragraphs.empty() ? fmt::format("<p class=\"muted\">{}</p>", if_empty) : paragraphs);
}

std::string joint_html(const FinishedRig& rig, std::optional<JointId> joint) {
    return joint ? html_text(joint_in_words(rig.body.skeleton, *joint)) : "<span class=\"muted\">none</span>";
}

std::string joints_html(const FinishedRig& rig, std::span<const JointId> joints) {
    std::string list;
    for (const JointId joint : joints) {
        list += (list.empty() ? "" : ", ") + joint_html(rig, joint);
    }
    return list;
}

std::string state_tag(CheckState state) {
    return fmt::format(R"(<span class="tag {0}">{0}</span>)", name_of(state));
}

std::string turn_html(const FinishedRig& rig, const Turn& turn) {
    return fmt::format("{}: {} at {:.0f}°", html_text(rig.body.skeleton[turn.joint].motion(turn.axis).label),
                       joint_html(rig, turn.joint), turn.degrees);
}

std::string checks_section(const FinishedRig& rig, std::span<const FinalResult> results) {
    std::vector<SummaryRow> rows;
    for (const FinalResult& result : results) {
        std::string words = html_text(result.detail);
        if (!question_of(result.item).empty() && result.measured != CheckState::skipped) {
            const auto answer = rig.sign_off.answers.find(result.item);
            words +=
                fmt::format("<br><span class=\"muted\">{}</span> {}", html_text(question_of(result.item)),
                            answer == rig.sign_off.answers.end() ? "Not answered."
                            : answer->second                     ? "Yes."
                                                                 : "No.");
        }
        rows.push_back({std::string(title_of(result.item)), state_tag(result.state), words});
    }
    return summary_table("Final check", {"Item", "Result", "What was found"}, rows, "It has not been run.");
}

std::string pose_tests_section(const FinishedRig& rig, std::span<const FinalResult> results) {
    std::vector<SummaryRow> rows;
    for (const FinalResult& result : results) {
        for (const auto& [joint, angles] : result.pose.turned()) {
            for (const Axis axis : all_axes) {
                if (const float degrees = angles[static_cast<std::size_t>(axis)]; degrees != 0) {
                    rows.push_back({std::string(title_of(result.item)),
                                    turn_html(rig, {joint, axis, degrees}), state_tag(result.measured)});
                }
            }
        }
    }
    return summary_table("Pose tests", {"Item", "Hardest pose", "Result"}, rows,
                         "No joint was singled out.") +
           "<p class=\"muted\">Every joint was also turned, one at a time, to both ends of each range under "
           "Bones.</p>\n";
}

std::string audit_section(const FinishedRig& rig) {
    const RigAudit bones = audit_rig(rig.armature, rig.weights);
    const Audit skin = audit_weights(rig.weights, rig.body.surface, rig.body.symmetry, rig.limit);
    const auto of_joints = [&](std::string label, std::span<const JointId> joints) {
        return SummaryRow{std::move(label), std::to_string(joints.size()), joints_html(rig, joints)};
    };
    const auto of_count = [](std::string label, std::size_t count) {
        return SummaryRow{std::move(label), std::to_string(count), ""};
    };
    std::vector<JointId> aimless;
    aimless.reserve(bones.ik_without_target.size());
    for (const std::size_t index : bones.ik_without_target) {
        aimless.push_back(rig.armature.constraints[index].owner);
    }
    return summary_table(
        "Audit", {"What", "Count", "Which"},
        {of_count("Deforming joints", bones.deform.size()), of_joints("Controls", bones.control),
         of_joints("Sides without a partner", bones.unpartnered),
         of_joints("Deforming joints with no weight", bones.weightless),
         of_joints("Controls with weight", bones.weighted_controls), of_joints("IK with no target", aimless),
         of_count("Most influences on a vertex", static_cast<std::size_t>(skin.max_influences)),
         of_count("Unweighted vertices", skin.unweighted.size()),
         of_count("Vertices not normalised", skin.not_normalized.size()),
         of_count(fmt::format("Vertices over the limit of {}", rig.limit), skin.over_limit.size()),
         of_count("Asymmetric vertices", skin.asymmetric.size()),
         of_count("Vertices on a torn seam", skin.torn_seam.size())},
        "");
}

/// The bones, seen with that direction to the right.
std::string bones_drawing(const Skeleton& skeleton, Vec3 right, std::string_view label) {
    constexpr float side = 400;
    constexpr float margin = 12;
    std::vector<Vec3> places;
    for (const Joint& joint : skeleton.joints) {
        places.insert(places.end(), {joint.head, mean_tip(joint)});
    }
    const Bounds bounds = bounds_of(places);
    const Vec3 sides = bounds.high - bounds.low;
    const float scale = (side - 2 * margin) / std::max({sides.x, sides.y, sides.z, 1e-9F});
    const auto on_page = [&](Vec3 place) {
        return Vec3{side / 2 + dot(place - bounds.centre(), right) * scale,
                    side / 2 - (place - bounds.centre()).y * scale, 0};
    };
    std::string svg = fmt::format(R"(<svg viewBox="0 0 {0} {0}" role="img" aria-label="{1}">)", side, label);
    for (const Joint& joint : skeleton.joints) {
        const Vec3 head = on_page(joint.head);
        const Vec3 tail = on_page(mean_tip(joint));
        svg += fmt::format(
            R"(<g{0}><title>{1}</title><line x1="{2:.1f}" y1="{3:.1f}" x2="{4:.1f}" y2="{5:.1f}"/><circle cx="{2:.1f}" cy="{3:.1f}" r="2"/></g>)",
            joint.deforms ? "" : " class=\"control\"", html_text(joint.name), head.x, head.y, tail.x, tail.y);
    }
    return svg + "</svg>";
}

std::string bones_section(const FinishedRig& rig) {
    const Skeleton& skeleton = rig.body.skeleton;
    std::vector<SummaryRow> rows;
    for (const JointId id : parents_first(skeleton)) {
        const Joint& joint = skeleton[id];
        std::string ranges;
        for (const Motion& motion : joint.motions) {
            if (joint.deforms && motion.moves()) {
                ranges += fmt::format("{}{} {:.0f}° to {:.0f}°", ranges.empty() ? "" : "; ",
                                      html_text(motion.label), motion.min_degrees, motion.max_degrees);
            }
        }
        const std::string& collection = rig.armature.bones[id].collection;
        rows.push_back({joint_html(rig, id), joint_html(rig, joint.parent),
                        (joint.deforms ? "Deforms" : "Control") +
                            (collection.empty() ? "" : " · " + html_text(collection)),
                        "<small class=\"muted\">" + ranges + "</small>"});
    }
    return summary_table("Bones", {"Joint", "Parent", "Use", "Ranges"}, rows, "None.");
}

std::string constraints_section(const FinishedRig& rig) {
    std::vector<SummaryRow> rows;
    for (const Constraint& constraint : rig.armature.constraints) {
        const ConstraintFields fields = fields_of(constraint.kind);
        std::string targets = fields.curve    ? joints_html(rig, constraint.curve)
                              : fields.target ? joint_html(rig, constraint.target)
                                              : "";
        targets += fields.pole && constraint.pole ? ", pole " + joint_html(rig, constraint.pole) : "";
        rows.push_back({joint_html(rig, constraint.owner), std::string(title_of(constraint.kind)), targets,
                        fmt::format("{:.0f} %", 100 * constraint.influence),
                        constraint.reason.empty() ? "<span class=\"muted\">No reason given</span>"
                                                  : html_text(constraint.reason)});
    }
    return summary_table("Constraints", {"On", "Kind", "Target", "Influence", "Why"}, rows, "None.");
}

std::string shapes_section(const FinishedRig& rig) {
    std::vector<SummaryRow> rows;
    for (const auto& shape : rig.shapes) {
        rows.push_back({html_text(shape->name), shape->driver ? turn_html(rig, *shape->driver) : "A slider",
                        vertices_counted(shape->vertices.size())});
    }
    return summary_table("Blend shapes", {"Shape", "Driven by", "Moves"}, rows, "None.");
}

std::string summary_verdict(std::span<const FinalResult> results) {
    std::string words;
    CheckState worst = CheckState::passes;
    for (const auto& [state, one, many] :
         {std::tuple(CheckState::fails, "item fails", "items fail"),
          std::tuple(CheckState::asks, "question is unanswered", "questions are unanswered"),
          std::tuple(CheckState::warns, "item has a warning", "items have warnings")}) {
        if (const auto count = std::ranges::count(results, state, &FinalResult::state); count > 0) {
            worst = words.empty() ? state : worst;
            words += (words.empty() ? "" : " ") + counted(static_cast<std::size_t>(count), one, many) + ".";
        }
    }
    return results.empty() ? ""
                           : fmt::format("<p class=\"verdict {}\">{}</p>\n", name_of(worst),
                                         words.empty() ? "Every item that applies passes." : words);
}

} // namespace

std::string rig_summary_html(std::string_view title, const FinishedRig& rig,
                             std::span<const FinalResult> results) {
    const Skeleton& skeleton = rig.body.skeleton;
    std::string page = fmt::format(
        R"(<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">)"
        "\n<title>Rig summary of {0}</title><style>{1}{2}</style></head>\n"
        "<body><main><p class=\"muted\">Weightroom rig summary</p><h1>{0}</h1>\n<p class=\"muted\">{3}, {4}, "
        "{5} and {6}.</p>\n",
        html_text(title), report_style, rig_summary_style, vertices_counted(rig.body.mesh.positions.size()),
        counted(skeleton.size(), "joint", "joints"),
        counted(rig.armature.constraints.size(), "constraint", "constraints"),
        counted(rig.shapes.size(), "blend shape", "blend shapes"));
    page += summary_verdict(results);
    page += "<div class=\"card\">" + bones_drawing(skeleton, {1, 0, 0}, "The bones from the front") +
            bones_drawing(skeleton, {0, 0, 1}, "The bones from the side") +
            "<p class=\"muted\">The bones from the front and the side. Controls are amber.</p></div>\n";
    page += summary_prose("Notes for the animator", rig.sign_off.notes, "None were written.");
    page += summary_prose("Known limits", rig.sign_off.limits, "None were written.");
    page += checks_section(rig, results) + pose_tests_section(rig, results) + audit_section(rig);
    return page + constraints_section(rig) + shapes_section(rig) + bones_section(rig) +
           "</main></body></html>\n";
}

} // namespace weightroom
