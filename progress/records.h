#pragma once

// What goes into the store and comes out of it. Models, weights, poses and Actions are only text and bytes
// here.

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "progress/database.h"

namespace weightroom::progress {

using AttemptId = std::int64_t;
using Settings = std::map<std::string, std::string>;

/// Begins the key of a setting that holds a half-typed answer.
inline constexpr std::string_view draft_key_start = "draft/";

Time now();

/// "2026-03-01T09:30:00Z"
std::string iso_text(Time time);

/// What is fixed when an attempt begins.
struct AttemptHeader {
    std::string learner;
    std::string lesson;
    std::int64_t seed = 0;
    std::string pack;
    std::string pack_version;
    std::int64_t judge_version = 0;
    bool scripted = false;
    std::string model_name; ///< Empty for a built-in character.
    Time started;
    bool operator==(const AttemptHeader&) const = default;
};

struct ActionRecord {
    Time at;
    std::string json;
    std::string outcome; ///< "plain", "success", "miss" or "refused".
    std::string reply;
    bool complete = false; ///< Whether the attempt was, after this Action.
    bool operator==(const ActionRecord&) const = default;
};

struct Checkpoint {
    std::int64_t number = 0;
    Blob weights;
};

struct Screenshot {
    std::string role;
    std::string pose;
    std::string camera;
    bool redrawn = false; ///< Taken again by the judge, in place of the learner's.
    Blob png;
    bool operator==(const Screenshot&) const = default;
};

struct Reflection {
    std::string question;
    std::string answer;
    bool operator==(const Reflection&) const = default;
};

/// One Action and all that came of it.
struct Entry {
    ActionRecord action;
    std::optional<Checkpoint> checkpoint;
    std::vector<Screenshot> screenshots;
    std::optional<Reflection> reflection;
    std::map<std::string, bool> criteria; ///< Whether each is now met. The store keeps the changes.
};

/// How far into an attempt its writer is.
struct Position {
    AttemptId attempt = 0;
    std::int64_t actions = 0;
};

/// All that reopening an attempt needs.
struct SavedWork {
    Position position;
    AttemptHeader header;
    Blob model;
    std::string state;
    std::map<std::int64_t, Blob> checkpoints;
};

/// One model that has been worked on in the Sandbox.
struct SandboxSummary {
    AttemptId id = 0;
    std::string name;
    std::string source; ///< Where it was opened from.
    Time opened;
};

struct AttemptSummary {
    Position position;
    AttemptHeader header;
    Time updated;
    bool complete = false;
    std::optional<Time> first_complete;
    std::map<std::string, Time> met; ///< The criteria that are met now, and since when.
    std::int64_t screenshots = 0;
    std::vector<Reflection> reflections;
};

} // namespace weightroom::progress
