#include "app/screens/pull_arrows.h"

#include <algorithm>

#include "app/screens/vertex_panel.h"
#include "app/screens/viewport_notes.h"
#include "engine/diagnose/strain.h"

namespace weightroom {
namespace {

/// An arrow any shorter would be all head.
constexpr float shortest_arrow_units = 7;
constexpr float key_spacing_units = 19;

struct Pull {
    std::size_t row = 0;
    ImVec2 end;
    float weight = 0;
    bool moves = false; ///< Otherwise `end` is on the bone.
};

ImVec2 direction(ImVec2 from, ImVec2 to) {
    const float span = length(to - from);
    return span > 0.5F ? (to - from) * (1 / span) : ImVec2(0, -1);
}

std::vector<Pull> pulls_on(const Desk& desk, const Figure& figure, const PictureFrame& frame, ImVec2 start) {
    const VertexId vertex = *desk.inspection.vertex;
    const Influences& row = (*desk.weights())[vertex];
    const Vec3 bound = desk.body().mesh.positions[vertex];
    const Vec3 posed = figure.positions[vertex];
    const Vec3 morph = posed - posed_place(bound, row, figure.matrices); // What a clip's blend shapes add.
    std::vector<Pull> pulls;
    for (std::size_t index = 0; index < desk.inspection.rows.size(); ++index) {
        const JointId joint = desk.inspection.rows[index];
        const auto alone = frame.pixel_of(transform_point(figure.matrices[joint], bound) + morph);
        const bool moves = alone && length(*alone - start) >= px(shortest_arrow_units);
        if (const auto end =
                moves ? alone : frame.pixel_of(nearest_on_bones(figure.skeleton[joint], posed))) {
            pulls.push_back({index, *end, weight_of(row, joint), moves});
        }
    }
    return pulls;
}

/// Bones that move as one share a line, in the colour of the first and with the weight of all.
std::vector<Pull> merged(const std::vector<Pull>& pulls) {
    std::vector<Pull> lines;
    for (const Pull& pull : pulls) {
        const auto same = std::ranges::find_if(lines, [&](const Pull& line) {
            return line.moves == pull.moves && length(line.end - pull.end) < px(3);
        });
        if (same == lines.end()) {
            lines.push_back(pull);
        } else {
            same->weight += pull.weight;
        }
    }
    return lines;
}

void draw_arrow(ImVec2 from, ImVec2 to, float width, ImU32 ink) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 along = direction(from, to);
    const float head = std::min(px(7) + 1.5F * width, length(to - from));
    const ImVec2 neck = to - along * head;
    const ImVec2 barb = ImVec2(-along.y, along.x) * (px(3) + 0.8F * width);
    list.AddLine(from, neck, colour::bar, width + px(2));
    list.AddTriangle(to, neck + barb, neck - barb, colour::bar, px(2));
    list.AddLine(from, neck + along, ink, width);
    list.AddTriangleFilled(to, neck + barb, neck - barb, ink);
}

void draw_dashes(ImVec2 from, ImVec2 to, float width, ImU32 ink) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 along = direction(from, to);
    // A bone near the eye can lie any distance off the screen.
    const float span = std::min(length(to - from), length(ImGui::GetIO().DisplaySize));
    for (int dash = 0; static_cast<float>(dash) * px(9) < span; ++dash) {
        const float start = static_cast<float>(dash) * px(9);
        const ImVec2 end = from + along * std::min(span, start + px(5));
        list.AddLine(from + along * start, end, colour::bar, width + px(2));
        list.AddLine(from + along * start, end, ink, width);
    }
}

/// Just beyond the end, or as far along as the picture goes, and clear of the keys that are there already.
ImVec2 key_place(ImVec2 start, ImVec2 end, Rect picture, std::span<const ImVec2> taken) {
    const ImVec2 along = direction(start, end);
    const Rect legend = Rect(picture).cut_left(px(240)).cut_bottom(px(104));
    const auto in_view = [&](ImVec2 at) {
        return picture.inset(px(12), px(44)).contains(at) && !legend.contains(at);
    };
    float reach = std::clamp(length(end - start) + px(11), px(23), std::max(px(23), length(picture.size())));
    while (reach > px(23) && !in_view(start + along * reach)) {
        reach -= px(4);
    }
    ImVec2 place = start + along * reach;
    while (std::ranges::any_of(taken,
                               [&](ImVec2 other) { return length(other - place) < px(key_spacing_units); })) {
        place = place + (in_view(place + along * px(4)) ? along : ImVec2(-along.y, along.x)) * px(4);
    }
    return place;
}

} // namespace

void draw_pulls(const Desk& desk, const Figure& figure, const PictureFrame& frame) {
    const Inspection& table = desk.inspection;
    const auto start = table.vertex ? frame.pixel_of(figure.positions[*table.vertex]) : std::nullopt;
    if (!start || table.rows.empty()) {
        return;
    }
    std::vector<Pull> pulls = pulls_on(desk, figure, frame, *start);
    std::erase_if(pulls, [&](const Pull& pull) {
        return table.pointed_at ? table.rows[pull.row] != table.pointed_at : pull.weight == 0;
    });
    for (const Pull& pull : merged(pulls)) {
        const float share = std::min(pull.weight, 1.0F);
        if (pull.moves) {
            draw_arrow(*start, pull.end, ui().scale * (1.5F + 4 * share), row_colour(pull.row));
        } else {
            draw_dashes(*start, pull.end, ui().scale * (1.2F + 2 * share), row_colour(pull.row));
        }
    }
    std::vector<ImVec2> keys;
    for (const Pull& pull : pulls) {
        keys.push_back(key_place(*start, pull.end, frame.rect, keys));
        draw_row_key(keys.back(), pull.row);
    }
    draw_tag(frame.rect.inset(px(10), px(10)).min, {0, 0},
             std::ranges::any_of(pulls, &Pull::moves) ? "Arrows: where each bone alone would put the vertex"
                                                      : "Dashes lead to each bone. Pose one to see it pull.",
             {Font::small, colour::muted});
}

} // namespace weightroom
