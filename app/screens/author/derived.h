#pragma once

#include <optional>
#include <string>

#include "app/widgets/ui.h"
#include "app/window/job.h"

namespace weightroom {

/// A value that is worked out on another thread, and again whenever what it comes from has changed.
template <typename Value>
class Derived {
public:
    /// Once a frame. `key` stands for all that the value comes from. `start` returns the work, and is called
    /// only when that is needed. Returns whether a new value has arrived.
    template <typename Start>
    bool follow(const std::string& key, const Start& start) {
        bool arrived = false;
        if (job_ && key != job_key_) {
            job_->cancel();
        }
        if (job_ && job_->ready()) {
            arrived = take(key);
        }
        if (!job_ && key != key_) {
            job_key_ = key;
            job_.emplace(start());
        }
        if (job_) {
            busy_for(0.2);
        }
        return arrived;
    }

    /// The latest, even while a newer one is being worked out. Null when there is none.
    const Value* value() const { return value_ ? &*value_ : nullptr; }
    /// Why there is none. Empty when there is one, or while it is being worked out.
    std::string_view trouble() const { return job_ ? std::string_view() : trouble_; }
    /// Null unless it is being worked out.
    Job<Value>* job() { return job_ ? &*job_ : nullptr; }
    /// Whether the value is for this key.
    bool is_for(const std::string& key) const { return value_ && key == key_; }

    /// Gives up until the key changes, or `retry`.
    void stop() {
        stopped_ = job_key_;
        job_->cancel();
    }
    void retry() { key_.reset(); }

private:
    bool take(const std::string& key) {
        std::optional<Value> value;
        std::string trouble;
        try {
            value = job_->take();
        } catch (const Cancelled&) {
            trouble = std::exchange(stopped_, std::nullopt) == key ? "It was cancelled." : "";
        } catch (const std::exception& error) {
            trouble = error.what();
        }
        job_.reset();
        if (key != job_key_ || (!value && trouble.empty())) {
            return false;
        }
        key_ = key;
        value_ = std::move(value);
        trouble_ = std::move(trouble);
        return value_.has_value();
    }

    std::optional<Value> value_;
    std::string trouble_;
    std::optional<std::string> key_;
    std::optional<std::string> stopped_;
    std::string job_key_;
    std::optional<Job<Value>> job_;
};

} // namespace weightroom
