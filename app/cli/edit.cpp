#include <fmt/core.h>

#include "app/cli/backend_flag.h"
#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "engine/edit/fill.h"
#include "engine/edit/mirror.h"
#include "engine/edit/smooth.h"
#include "engine/edit/tidy.h"
#include "engine/edit/transfer.h"

namespace weightroom::cli {
namespace {

/// Far more than it takes to blur a whole limb. A typing slip should not run for hours.
constexpr int most_smoothing = 100'000;

struct Work {
    Rig rig;
    Surface surface;
    Symmetry symmetry;
    std::vector<std::string> warnings;
    BackendChoice choice = BackendChoice::automatic;
    std::unique_ptr<Backend> backend; ///< From the first edit that needs one.
};

using Edit = std::function<void(Work&)>;

Edit clean_edit(const std::string& text) {
    const float threshold = parse_number(text);
    if (threshold < 0 || threshold > 1) {
        throw InputError(fmt::format("{} is not a weight. Give a number from 0 to 1, such as 0.01.", text));
    }
    return [threshold](Work& work) { clean_weights(work.rig.weights, threshold); };
}

Edit limit_edit(const std::string& text) {
    return [limit = parse_limit(text)](Work& work) {
        limit_influences(work.rig.weights, limit, work.surface, work.symmetry);
    };
}

Edit normalize_edit(const std::string& /*text*/) {
    return [](Work& work) { normalize_weights(work.rig.weights); };
}

Edit mirror_edit(const std::string& text) {
    return [from = parse_choice(text, all_mirror_sides)](Work& work) {
        const Skeleton& skeleton = work.rig.skeleton;
        const MirrorReport report =
            mirror_weights(work.rig.weights, work.surface, skeleton, work.symmetry, from);
        if (const std::string remark = report_text(report, work.surface, skeleton); !remark.empty()) {
            work.warnings.push_back("--mirror could not pair everything." + remark);
        }
    };
}

Edit smooth_edit(const std::string& text) {
    const auto iterations = static_cast<int>(parse_integer(text, 0, most_smoothing));
    return [iterations](Work& work) {
        if (!work.backend) {
            work.backend = backend_for(work.choice, work.rig.weights.size());
        }
        smooth_weights(work.rig.weights, work.surface, iterations, {}, *work.backend);
    };
}

Edit fill_edit(const std::string& /*text*/) {
    return [](Work& work) { fill_unweighted(work.rig.weights, work.surface, work.rig.skeleton); };
}

Edit weld_edit(const std::string& /*text*/) {
    return [](Work& work) { weld_seam_weights(work.rig.weights, work.surface); };
}

Edit transfer_edit(const std::string& file) {
    return [file](Work& work) {
        const Rig source = upright_rig(open_input(file));
        Transfer transfer;
        naming_input(file, [&] {
            transfer = transfer_weights({work.rig.mesh, work.rig.skeleton, work.surface}, source);
        });
        if (const std::string text = report_text(transfer); !text.empty()) {
            work.warnings.push_back("--transfer did not match everything." + text);
        }
        work.rig.weights = std::move(transfer.weights);
    };
}

struct EditFlag {
    const char* names;
    const char* value;
    const char* help;
    Edit (*parse)(const std::string&);
};

constexpr std::array edit_flags{
    EditFlag{"--clean", "T", "Remove influences weaker than T", clean_edit},
    EditFlag{"--limit", "N", "Keep each vertex's N strongest influences", limit_edit},
    EditFlag{"--normalize,--normalise", "", "Scale each vertex's weights to a sum of 1", normalize_edit},
    EditFlag{"--mirror", "+x|-x", "Copy weights from that side to the other", mirror_edit},
    EditFlag{"--smooth", "N", "Smooth all weights N times", smooth_edit},
    EditFlag{"--fill", "", "Give unweighted vertices the weights around them", fill_edit},
    EditFlag{"--transfer", "FILE", "Take the weights of another skinned model", transfer_edit},
    EditFlag{"--weld-seams", "", "Give all copies of a seam's vertex their mean weights", weld_edit}};

struct EditRequest {
    std::string input;
    ModelOutput output;
    std::vector<Edit> edits;
    BackendChoice backend = BackendChoice::automatic;
};

Status run_edit(const EditRequest& request, const GlobalFlags& globals) {
    Model model = open_input(request.input);
    Work work{.rig = upright_rig(model), .choice = request.backend};
    work.surface = weld(work.rig.mesh);
    work.symmetry = find_symmetry(work.surface, work.rig.skeleton);
    naming_input(request.input, [&] {
        for (const Edit& edit : request.edits) {
            edit(work);
        }
    });
    model.rig.weights = std::move(work.rig.weights);
    model.warnings.insert(model.warnings.end(), work.warnings.begin(), work.warnings.end());
    if (work.backend) {
        note_fallback(*work.backend, model);
    }
    write_output(model, request.output, globals);
    warn_about(model, request.input);
    return Status::done;
}

} // namespace

Command edit_command() {
    const auto request = std::make_shared<EditRequest>();
    std::vector<Flag> flags = output_flags(request->output);
    flags.push_back(input_flag(request->input));
    flags.push_back(backend_flag(request->backend, "Where --smooth runs"));
    for (const EditFlag& flag : edit_flags) {
        const auto take = [request, parse = flag.parse](const std::string& text) {
            request->edits.push_back(parse(text));
        };
        flags.push_back({flag.names, flag.value, flag.help, take, Presence::repeated});
    }
    return {"edit", "Change the weights; edits apply in the order given, and may repeat", flags,
            running(request, run_edit)};
}

} // namespace weightroom::cli
