#pragma once

// What a screen asks of the application, where that is more than an Action on the open work.

#include <cstdint>
#include <string>
#include <variant>

namespace weightroom {

enum class Tab : std::uint8_t {
    course,
    gallery,
    drills,
    review,
    portfolio,
    sandbox,
    author,
    grading,
    lesson
};

namespace request {

struct Home {};

/// The learner's latest attempt at the lesson, or else a first one.
struct Resume {
    std::string lesson;
};

/// A new attempt, on a variant that the learner has not just had.
struct Fresh {
    std::string lesson;
};

/// Where a model of the user's own is opened.
enum class Destination : std::uint8_t { sandbox, lesson };

struct ChooseModel {
    Destination destination = Destination::sandbox;
};

/// A file, or "builtin:NAME".
struct OpenModel {
    std::string source;
    Destination destination = Destination::sandbox;
};

/// The Sandbox as it was left.
struct ShowSandbox {};

/// The Sandbox's list of things to open.
struct ShowFiles {};

struct OpenRecent {
    std::int64_t work = 0;
    std::string name;
};

struct RemoveRecent {
    std::int64_t work = 0;
};

/// The own-model lesson, on the Sandbox's model as it is now.
struct Practise {};

/// One of the tabs that is a TabScreen.
struct ShowTab {
    Tab tab = Tab::gallery;
};

struct ShowExhibit {
    std::string exhibit;
};

/// Classroom mode, from this exhibit or else the first.
struct Present {
    std::string exhibit;
};

/// The ten-round check that is due.
struct TakeCheck {};

/// A pack's folder or zip, to be installed or updated.
struct InstallPack {
    std::string source;
};

} // namespace request

using Request =
    std::variant<request::Home, request::Resume, request::Fresh, request::ChooseModel, request::OpenModel,
                 request::ShowSandbox, request::ShowFiles, request::OpenRecent, request::RemoveRecent,
                 request::Practise, request::ShowTab, request::ShowExhibit, request::Present,
                 request::TakeCheck, request::InstallPack>;

} // namespace weightroom
