#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/cli/output.h"
#include "app/course.h"
#include "app/viewport/exhibit_slide.h"
#include "engine/io/file.h"

namespace weightroom::cli {
namespace {

/// A GIF's 25 pictures of this size take 600 MB while it is made.
constexpr int widest_slide = 3840;

struct GalleryRequest {
    std::string id;
    std::optional<std::filesystem::path> pack;
    std::filesystem::path output;
    std::optional<int> width;
    bool reveal = false;
};

Status run_list(const GalleryRequest& request, const GlobalFlags& globals) {
    const std::vector<Exhibit> exhibits = read_exhibits(packs_in(request.pack));
    Json listed = Json::array();
    for (const Exhibit& exhibit : exhibits) {
        listed.push_back({{"id", exhibit.id},
                          {"title", exhibit.title},
                          {"symptom", exhibit.symptom},
                          {"cause", exhibit.cause},
                          {"gate", exhibit.gate ? Json(name_of(*exhibit.gate)) : Json()},
                          {"fix", exhibit.fix},
                          {"lesson", exhibit.lesson.empty() ? Json() : Json(exhibit.lesson)}});
        if (!globals.json) {
            print_line(fmt::format("{:<20} {}", exhibit.id, exhibit.title));
        }
    }
    if (globals.json) {
        print_json({{"exhibits", listed}});
    } else if (exhibits.empty()) {
        print_line("There are no exhibits. A pack names its file of them with `gallery` in pack.toml.");
    }
    return Status::done;
}

Status run_export(const GalleryRequest& request, const GlobalFlags& globals) {
    const SlideFormat format = slide_format_of(request.output);
    const std::vector<Exhibit> exhibits = read_exhibits(packs_in(request.pack));
    const Exhibit& exhibit = exhibits[find_exhibit(exhibits, request.id)];
    const PixelSize size =
        request.width ? PixelSize{*request.width, *request.width * 9 / 16} : usual_size(format);
    const ExhibitView viewing{.camera = exhibit.camera,
                              .exposure = request.reveal ? telling_exposure(exhibit) : Exposure::none};
    Task task;
    replace_file(request.output,
                 slide_of(ExhibitStager().stage(exhibit, task), {format, size, viewing}, task));
    if (globals.json) {
        print_written_json(request.output, {{"width", size.width}, {"height", size.height}});
    } else {
        print_line(fmt::format("Wrote {}: {}×{}.", request.output.string(), size.width, size.height));
    }
    return Status::done;
}

} // namespace

Command gallery_command() {
    const auto request = std::make_shared<GalleryRequest>();
    const Flag pack = pack_flag(request->pack);
    const std::vector<Flag> export_flags{
        {"ID", "", "The exhibit, as `gallery list` names it", store_text(request->id), Presence::required},
        {"-o,--output", "OUT.png|OUT.gif", "The full pose as a picture, or the motion as a looping animation",
         store_text(request->output), Presence::required},
        {"--reveal", "", "Show the view that gives the fault away, with its legend",
         store_true(request->reveal)},
        {"--width", "PIXELS", "Of the 16:9 slide (default 1920, and 1280 for a GIF)",
         [request](const std::string& text) {
             request->width = static_cast<int>(parse_integer(text, narrowest_slide, widest_slide));
         }},
        pack};
    return {.name = "gallery",
            .help = "List the failure gallery's exhibits, or export one for slides",
            .subcommands = {{"list", "List the exhibits", {pack}, running(request, run_list)},
                            {"export", "Write an exhibit, broken beside fixed, with its labels", export_flags,
                             running(request, run_export)}}};
}

} // namespace weightroom::cli
