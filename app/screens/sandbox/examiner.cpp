#include "app/screens/sandbox/examiner.h"

#include "app/widgets/ui.h"
#include "engine/diagnose/diagnose.h"
#include "exercises/rigging/rigging.h"

namespace weightroom {

bool Examiner::pursue(const Sandbox& sandbox, int limit) {
    wanted_ = {sandbox.bench().shared_weights(), limit};
    // The last findings stay up while new ones are sought, unless they name joints that may have gone.
    if (const JointId joints = sandbox.bench().body().skeleton.size();
        std::exchange(joints_, joints) > joints) {
        findings_.reset();
    }
    if (running_ != wanted_) {
        stop();
    }
    const bool fresh = collect();
    if (!job_ && paused_.empty() && done_ != wanted_) {
        running_ = wanted_;
        job_.emplace([sandbox, limit](Task& task) {
            const Model* with_clips = sandbox.bench().rigging().file_joints ? &sandbox.model() : nullptr;
            return diagnose(sandbox.bench().body(), sandbox.bench().weights(),
                            {limit, with_clips, &sandbox.bench().backend()}, task);
        });
    }
    if (job_) {
        busy_for(0.1);
    }
    return fresh;
}

void Examiner::stop() {
    if (std::exchange(running_, std::nullopt)) {
        job_->cancel();
    }
}

bool Examiner::collect() {
    if (!job_ || !job_->ready()) {
        return false;
    }
    const std::optional<Subject> subject = std::exchange(running_, std::nullopt);
    try {
        if (subject) {
            findings_ = job_->take();
            done_ = *subject;
        }
    } catch (const std::exception& error) {
        pause(std::string("The diagnosis failed: ") + error.what());
    }
    job_.reset();
    return subject && findings_;
}

void Examiner::pause(std::string reason) {
    stop();
    paused_ = std::move(reason);
    findings_.reset();
    done_ = {};
}

std::optional<float> Examiner::share() const {
    if (!paused_.empty() || done_ == wanted_) {
        return std::nullopt;
    }
    return running_ ? job_->share() : 0;
}

} // namespace weightroom
