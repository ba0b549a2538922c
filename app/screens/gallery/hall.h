#pragma once

#include "app/widgets/ui.h"
#include "app/window/job.h"
#include "exercises/exhibit.h"

namespace weightroom {

/// The exhibits, each staged off the window's thread once it may be wanted.
class Hall {
public:
    explicit Hall(std::vector<Exhibit> exhibits)
        : exhibits_(std::move(exhibits)), places_(exhibits_.size()) {}

    const std::vector<Exhibit>& exhibits() const { return exhibits_; }
    /// Null until it is staged, and for ever if it cannot be.
    const std::shared_ptr<const StagedExhibit>& staged(std::size_t exhibit) const {
        return places_[exhibit].staged;
    }
    /// Why it cannot be staged. Usually empty.
    const std::string& trouble(std::size_t exhibit) const { return places_[exhibit].trouble; }

    /// Once a frame: takes up what has been staged, and starts on the next of `count` exhibits from `first`.
    void prepare(std::size_t first, std::size_t count);
    /// In place of the picture of an exhibit that is not staged: its progress, or its trouble.
    void draw_absence(std::size_t exhibit, Rect rect) const;

private:
    struct Place {
        std::shared_ptr<const StagedExhibit> staged;
        std::string trouble;
    };

    std::vector<Exhibit> exhibits_;
    std::vector<Place> places_;
    ExhibitStager stager_; ///< The job's alone.
    std::size_t staging_ = 0;
    std::optional<Job<StagedExhibit>> job_; // Last, so that it ends before what it uses.
};

} // namespace weightroom
