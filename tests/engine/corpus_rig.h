#pragma once

#include "engine/io/model.h"
#include "tests/support/files.h"

namespace weightroom::test {

/// A file of the corpus's models/, as it stands in the world. It need have no skeleton.
inline Rig corpus_rig(std::string_view file) {
    return upright_rig(read_any_model(corpus_file("models").value() / file));
}

} // namespace weightroom::test
