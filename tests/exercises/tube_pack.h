#pragma once

#include "tests/support/files.h"

namespace weightroom::test {

/// A sound pack that is quick to prove: the lesson "bend", on the tube, with a graded variant and an example.
struct TubePack {
    TubePack() {
        std::filesystem::create_directories(path() / "bend");
        write("pack.toml",
              "format = 2\nid = \"tubes\"\ntitle = \"Tubes\"\nversion = \"1\"\nlessons = [\"bend\"]\n");
        write("bend/lesson.toml", R"(title = "Bend a tube"
aim = "Find the bare patch."
minutes = 2
steps = "steps.md"
model = "builtin:tube"
criteria = ["posed", "spotted", "fixed", "reflected"]
tools = ["fill", "paint", "limit", "normalize", "mirror"]
choices = ["pinch", "unweighted"]
question = "Why?"
model_answer = "It had no weight."
[[variant]]
joint = "upper"
faults = [{ kind = "unweighted", at = [0, 0.8, 0.1], radius = 0.06 }]
solution = "graded.jsonl"
[[variant]]
joint = "upper"
example = true
faults = [{ kind = "unweighted", at = [0, 0.7, 0.1], radius = 0.06 }]
solution = "example.jsonl"
)");
        write("bend/steps.md",
              "## Bind\nb\n## Pose\nTo {degrees}°.\n## Spot\ns\n## Fix\nf\n## Prove\np\n## Reflect\nr\n");
        write("bend/graded.jsonl", solution_at("0.8"));
        write("bend/example.jsonl", solution_at("0.7"));
    }

    std::filesystem::path path() const { return scratch / "tubes"; }
    void write(const std::string& file, std::string_view text) const { write_text(path() / file, text); }
    /// Replaces the first of `from`.
    const TubePack& change(const std::string& file, std::string_view from, std::string_view to) const {
        std::string text = read_text(path() / file);
        write(file, text.replace(text.find(from), from.size(), to));
        return *this;
    }
    const TubePack& lesson(std::string_view from, std::string_view to) const {
        return change("bend/lesson.toml", from, to);
    }

    static std::string solution_at(const std::string& height) {
        return R"({"do": "bind"}
{"do": "sweep"}
{"do": "screenshot", "role": "before"}
{"do": "spot", "at": [0, )" +
               height + R"(, 0.1], "kind": "unweighted"}
{"do": "fill"}
{"do": "normalize"}
{"do": "screenshot", "role": "after"}
{"do": "reflect", "text": "It had no weight."}
)";
    }

    TempDir scratch; ///< Holds the pack's folder, and has room for what is made of it.
};

} // namespace weightroom::test
