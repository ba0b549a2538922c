#pragma once

// What a screen asks of the application, where that is more than an Action on the open attempt.

#include <string>
#include <variant>

namespace weightroom {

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

struct ChooseModel {};

} // namespace request

using Request = std::variant<request::Home, request::Resume, request::Fresh, request::ChooseModel>;

} // namespace weightroom
