#include "exercises/goals.h"
#include "exercises/study.h"
#include "exercises/toml_values.h"

namespace weightroom {

void read_value(const TomlTable& outer, const toml::node& node, std::shared_ptr<const Goal>& value) {
    outer.inner(node).refuse_unknown_keys();
    value = std::make_shared<const Goal>();
}

void read_value(const TomlTable& outer, const toml::node& node, std::shared_ptr<const Question>& value) {
    outer.inner(node).refuse_unknown_keys();
    value = std::make_shared<const Question>();
}

void read_value(const TomlTable& outer, const toml::node& node, std::shared_ptr<const Study>& value) {
    outer.inner(node).refuse_unknown_keys();
    value = std::make_shared<const Study>();
}

} // namespace weightroom
