#pragma once

#include <string>
#include <vector>

#include "engine/diagnose/diagnose.h"
#include "engine/io/model.h"

namespace weightroom::cli {

/// A model and what was found in it.
struct Diagnosis {
    std::string input; ///< As the user named it.
    Model model;
    int limit = 0;
    Body body;
    std::vector<Finding> findings;

    std::size_t count(Severity severity) const;
};

/// "Bend elbow: forearm.L at 130°", or "Clip Run at 0.4 s".
std::string pose_in_words(const Diagnosis& diagnosis, const Finding& finding);

/// Throws InputError unless the name ends in .html or .htm.
void check_report_name(const std::filesystem::path& file);

/// One self-contained HTML page, with pictures of each finding. Throws InputError when nothing can draw them.
std::string report_page(const Diagnosis& diagnosis);

} // namespace weightroom::cli
