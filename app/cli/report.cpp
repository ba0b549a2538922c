#include "app/cli/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/html.h"
#include "app/report_style.h"
#include "app/viewport/headless.h"
#include "app/viewport/renderer.h"
#include "engine/diagnose/strain.h"
#include "engine/diagnose/sweep.h"
#include "engine/diagnose/viewpoint.h"
#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/text.h"

namespace weightroom::cli {
namespace {

constexpr PixelSize close_size{640, 480};
constexpr PixelSize whole_size{240, 240};

Figure figure_in_worst_pose(const Diagnosis& diagnosis, const Finding& finding) {
    const Body& body = diagnosis.body;
    std::vector<Affine> matrices = worst_matrices(finding, body.skeleton, &diagnosis.model);
    std::vector<Vec3> posed(body.mesh.positions.size());
    for (VertexId vertex = 0; vertex < posed.size(); ++vertex) {
        posed[vertex] =
            posed_place(body.mesh.positions[vertex], diagnosis.model.rig.weights[vertex], matrices);
    }
    return figure_of(body.mesh, body.surface, body.skeleton, std::move(posed), std::move(matrices));
}

/// Takes in the skin next to the finding too, since a spike is only seen against what it stands out from.
Camera camera_for(const Body& body, const Figure& figure, const Finding& finding) {
    constexpr float margin_radii = 2;
    constexpr float least_margin_share = 0.015F; // Of the model's size.
    constexpr float most_margin_share = 0.08F;
    std::vector<Vec3> posed(body.surface.size());
    for (PointId point = 0; point < posed.size(); ++point) {
        posed[point] = figure.positions[body.surface.copies[point].front()];
    }
    const Vec3 first = posed[finding.points.front()];
    const float limb = body.territory.radii[commonest_home(body, finding.points)];
    float margin = std::clamp(margin_radii * limb, least_margin_share * body.surface.extent,
                              most_margin_share * body.surface.extent);
    for (const PointId next : body.surface.neighbours[finding.points.front()]) {
        margin = std::max(margin, distance(first, posed[next]));
    }
    return camera_on(body.surface, posed, finding.points, margin);
}

std::string pictures_of(Renderer& renderer, const Diagnosis& diagnosis, const Finding& finding) {
    const Figure figure = figure_in_worst_pose(diagnosis, finding);
    const Camera close = camera_for(diagnosis.body, figure, finding);
    const std::vector<VertexId> marked = vertices_of(diagnosis.body.surface, finding.points);
    const auto address = [&](const Camera& camera, PixelSize size, bool wireframe) {
        return png_address(renderer.picture({figure, {}, camera, {.wireframe = wireframe}, marked}, size));
    };
    return fmt::format(
        R"(<figure><img width="{}" height="{}" alt="The worst pose, with the vertices marked" src="{}"><img class="whole" alt="The whole model in that pose" src="{}"></figure>)",
        close_size.width, close_size.height, address(close, close_size, finding.kind == FaultKind::pinch),
        address(framing_figure(close, figure, whole_size.aspect()), whole_size, false));
}

std::string tag_of(const Finding& finding) {
    return fmt::format(R"(<span class="tag {0}">{0}</span>)", name_of(finding.severity));
}

std::string joint_of(const Diagnosis& diagnosis, const Finding& finding) {
    return html_text(joint_in_words(diagnosis.body.skeleton, finding.joint));
}

std::string row_of(const Diagnosis& diagnosis, const Finding& finding, std::size_t number) {
    return fmt::format(
        R"(<tr><td class="number">{0}</td><td>{1}</td><td><a href="#finding-{0}">{2}</a></td><td>{3}</td><td>{4}</td><td class="number">{5}</td></tr>)"
        "\n",
        number, tag_of(finding), title_of(finding.kind), joint_of(diagnosis, finding),
        html_text(pose_in_words(diagnosis, finding)),
        vertices_of(diagnosis.body.surface, finding.points).size());
}

std::string card_of(Renderer& renderer, const Diagnosis& diagnosis, const Finding& finding,
                    std::size_t number) {
    std::string vertices;
    for (const VertexId vertex : vertices_of(diagnosis.body.surface, finding.points)) {
        vertices += fmt::format("{}{}", vertices.empty() ? "" : ", ", vertex);
    }
    return fmt::format(
        "<article id=\"finding-{0}\">{1}\n<div>{2}<h3>{0}. {3} · {4}</h3><p>{5}</p>\n"
        "<dl><dt>Worst pose</dt><dd>{6}</dd><dt>Fix</dt><dd>{7}</dd></dl>\n"
        "<details><summary>Vertex numbers</summary><p>{8}</p></details></div></article>\n",
        number, pictures_of(renderer, diagnosis, finding), tag_of(finding), title_of(finding.kind),
        joint_of(diagnosis, finding), html_text(finding.why), html_text(pose_in_words(diagnosis, finding)),
        html_text(finding.fix), vertices);
}

std::string findings_of(const Diagnosis& diagnosis) {
    const HeadlessContext context;
    Renderer renderer;
    std::string table;
    std::string cards;
    for (std::size_t at = 0; at < diagnosis.findings.size(); ++at) {
        const Finding& finding = diagnosis.findings[at];
        if (at == 0 || finding.severity != diagnosis.findings[at - 1].severity) {
            cards +=
                finding.severity == Severity::fault
                    ? "<h2>Faults</h2><p class=\"muted\">Worst first. Each is drawn in the pose that shows "
                      "it most, with its vertices marked.</p>\n"
                    : "<h2>Notes</h2><p class=\"muted\">These are real, and good rigs show them too.</p>\n";
        }
        table += row_of(diagnosis, finding, at + 1);
        cards += card_of(renderer, diagnosis, finding, at + 1);
    }
    return "<table><tr><th></th><th>Severity</th><th>Kind</th><th>Joint</th><th>Worst pose</th><th "
           "class=\"number\">Vertices</th></tr>\n" +
           table + "</table>\n" + cards;
}

} // namespace

std::size_t Diagnosis::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

std::string pose_in_words(const Diagnosis& diagnosis, const Finding& finding) {
    if (const auto moment = finding.moment) {
        const std::string& name = diagnosis.model.clips[moment->clip].name;
        return fmt::format("Clip {} at {:g} s", name.empty() ? std::to_string(moment->clip) : name,
                           moment->seconds);
    }
    const Skeleton& skeleton = diagnosis.body.skeleton;
    const Turn& turn = finding.worst;
    return turn.degrees == 0 ? "At rest"
                             : fmt::format("{}: {} at {:g}°", skeleton[turn.joint].motion(turn.axis).label,
                                           joint_in_words(skeleton, turn.joint), turn.degrees);
}

void check_report_name(const std::filesystem::path& file) {
    if (lower_case_extension(file) != ".html" && lower_case_extension(file) != ".htm") {
        throw InputError(
            fmt::format("{}: a report is written as HTML only. End the name in .html.", file.string()));
    }
}

std::string report_page(const Diagnosis& diagnosis) {
    const Body& body = diagnosis.body;
    const std::size_t clips = diagnosis.model.clips.size();
    return fmt::format(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>Diagnosis of {0}</title><style>{1}</style></head>\n"
        "<body><main><p class=\"muted\">Weightroom diagnosis</p><h1>{0}</h1>\n"
        "<p class=\"muted\">{2} and {3}. Every joint was turned to the ends of its ranges{4}. The limit is "
        "{5}.</p>\n"
        "<p class=\"verdict {6}\">{7}</p>\n{8}</main></body></html>\n",
        html_text(std::filesystem::path(diagnosis.input).filename().string()), report_style,
        vertices_counted(body.mesh.positions.size()), counted(body.skeleton.size(), "joint", "joints"),
        clips == 0 ? "" : ", and " + counted(clips, "clip was", "clips were") + " played",
        counted(static_cast<std::size_t>(diagnosis.limit), "influence", "influences"),
        diagnosis.count(Severity::fault) == 0 ? "sound" : "fault", tally_of(diagnosis.findings),
        diagnosis.findings.empty() ? "" : findings_of(diagnosis));
}

} // namespace weightroom::cli
