#include "app/cli/backend_flag.h"

namespace weightroom::cli {

Flag backend_flag(BackendChoice& choice, std::string help) {
    return {"--backend", "auto|cpu|cuda", std::move(help), store_choice(choice, all_backend_choices)};
}

std::unique_ptr<Backend> backend_for(BackendChoice choice, std::size_t vertices) {
    // Below this, a whole command takes the CPU under a second.
    constexpr std::size_t least_for_cuda = 100'000;
    return choose_backend(choice == BackendChoice::automatic && vertices < least_for_cuda ? BackendChoice::cpu
                                                                                          : choice);
}

void note_fallback(const Backend& backend, Model& model) {
    if (std::string notice = backend.notice(); !notice.empty()) {
        model.warnings.push_back(std::move(notice));
    }
}

} // namespace weightroom::cli
