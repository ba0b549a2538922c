#pragma once

#include <array>

/// Fork Awesome, for Home and the learners' screens.
namespace weightroom::learner_icon {

inline constexpr const char* add = "\uf234";
inline constexpr const char* agent = "\uf086";
inline constexpr const char* bring_in = "\uf093";
inline constexpr const char* caret = "\uf0d7";
inline constexpr const char* details = "\uf2c2";
inline constexpr const char* everyone = "\uf0c0";
inline constexpr const char* eye = "\uf06e";
inline constexpr const char* game = "\uf11b";
inline constexpr const char* hand_in = "\uf19d";
inline constexpr const char* help = "\uf1cd";
inline constexpr const char* page = "\uf0f6";
inline constexpr const char* remove = "\uf1f8";
inline constexpr const char* rename = "\uf040";
inline constexpr const char* review = "\uf274";
inline constexpr const char* store = "\uf1c0";

inline constexpr std::array all{add,    agent,  caret,  everyone, eye,      game,    help,   page,
                                remove, rename, review, store,    bring_in, details, hand_in};

} // namespace weightroom::learner_icon
