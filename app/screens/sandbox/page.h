#pragma once

#include "app/screens/sandbox/sandbox_desk.h"

namespace weightroom {

/// One tab of the Sandbox's left panel.
class Page {
public:
    virtual ~Page() = default;
    virtual std::string title() const = 0;
    virtual void draw(SandboxDesk& desk, Rect rect) = 0;
};

/// The methods, their settings, and the button that binds.
std::unique_ptr<Page> bind_page();
/// The skeleton as a list, with locks and helpers.
std::unique_ptr<Page> joints_page();
/// What is wrong with the weights, and faults to plant for practice.
std::unique_ptr<Page> diagnose_page();

/// The stages of rigging, each of which opens its panel in place of the tools.
std::unique_ptr<Page> rig_page();

/// Whether binding is still the obvious next step. Once it is not, exporting is.
inline bool yet_to_bind(const SandboxDesk& desk) {
    return desk.bench().edits_done() == 0;
}

} // namespace weightroom
