#pragma once

#include <array>

/// Fork Awesome.
namespace weightroom::icon {

inline constexpr const char* add_person = "\uf234";
inline constexpr const char* again = "\uf021";
inline constexpr const char* alert = "\uf06a";
inline constexpr const char* back = "\uf060";
inline constexpr const char* bones = "\uf1ae";
inline constexpr const char* bring_in = "\uf093";
inline constexpr const char* brush = "\uf1fc";
inline constexpr const char* camera = "\uf030";
inline constexpr const char* caret_down = "\uf0d7";
inline constexpr const char* caret_up = "\uf0d8";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* chisel = "\uf066";
inline constexpr const char* chosen = "\uf192";
inline constexpr const char* clean = "\uf12d";
inline constexpr const char* clock = "\uf017";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* colours = "\uf03e";
inline constexpr const char* comment = "\uf075";
inline constexpr const char* compare = "\uf0db";
inline constexpr const char* copy = "\uf0c5";
inline constexpr const char* details = "\uf2c2";
inline constexpr const char* done = "\uf058";
inline constexpr const char* everyone = "\uf0c0";
inline constexpr const char* export_file = "\uf019";
inline constexpr const char* eye = "\uf06e";
inline constexpr const char* fill = "\uf043";
inline constexpr const char* flag = "\uf024";
inline constexpr const char* flood = "\uf0c8";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* frame = "\uf05b";
inline constexpr const char* game = "\uf11b";
inline constexpr const char* ghost = "\uf24d";
inline constexpr const char* gradient = "\uf042";
inline constexpr const char* hammer = "\uf0e3";
inline constexpr const char* hand = "\uf256";
inline constexpr const char* help = "\uf29c";
inline constexpr const char* hint = "\uf0eb";
inline constexpr const char* home = "\uf015";
inline constexpr const char* info = "\uf05a";
inline constexpr const char* left = "\uf053";
inline constexpr const char* lesson = "\uf19d";
inline constexpr const char* lifebelt = "\uf1cd";
inline constexpr const char* limit = "\uf0b0";
inline constexpr const char* link = "\uf0c1";
inline constexpr const char* list = "\uf03a";
inline constexpr const char* lock = "\uf023";
inline constexpr const char* loop = "\uf079";
inline constexpr const char* minus = "\uf068";
inline constexpr const char* model = "\uf1b2";
inline constexpr const char* more = "\uf1de";
inline constexpr const char* move_weight = "\uf0ec";
inline constexpr const char* next = "\uf061";
inline constexpr const char* open = "\uf07c";
inline constexpr const char* page = "\uf0f6";
inline constexpr const char* paste = "\uf0ea";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* pen = "\uf040";
inline constexpr const char* plant = "\uf188";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* projector = "\uf26c";
inline constexpr const char* redo = "\uf01e";
inline constexpr const char* remove = "\uf1f8";
inline constexpr const char* review = "\uf274";
inline constexpr const char* right = "\uf054";
inline constexpr const char* sample = "\uf1fb";
inline constexpr const char* scales = "\uf24e";
inline constexpr const char* search = "\uf002";
inline constexpr const char* select = "\uf245";
inline constexpr const char* settings = "\uf013";
inline constexpr const char* smooth = "\uf0d0";
inline constexpr const char* step_back = "\uf048";
inline constexpr const char* step_on = "\uf051";
inline constexpr const char* store = "\uf1c0";
inline constexpr const char* table = "\uf0ce";
inline constexpr const char* talk = "\uf086";
inline constexpr const char* terminal = "\uf120";
inline constexpr const char* ticked = "\uf14a";
inline constexpr const char* to_do = "\uf10c";
inline constexpr const char* undo = "\uf0e2";
inline constexpr const char* unlock = "\uf09c";
inline constexpr const char* unticked = "\uf096";
inline constexpr const char* up = "\uf062";
inline constexpr const char* wipe = "\uf07e";
inline constexpr const char* wireframe = "\uf00a";

/// Loaded at the start. One that is left out still shows, at the cost of building the fonts again.
inline constexpr std::array all{
    add_person, again,  alert,   back,     bones,    bring_in,    brush,     camera,  caret_down,
    caret_up,   check,  chisel,  chosen,   clean,    clock,       close,     colours, comment,
    compare,    copy,   details, done,     everyone, export_file, eye,       fill,    flag,
    flood,      folder, frame,   game,     ghost,    gradient,    hammer,    hand,    help,
    hint,       home,   info,    left,     lesson,   lifebelt,    limit,     link,    list,
    lock,       loop,   minus,   model,    more,     move_weight, next,      open,    page,
    paste,      pause,  pen,     plant,    play,     plus,        projector, redo,    remove,
    review,     right,  sample,  scales,   search,   select,      settings,  smooth,  step_back,
    step_on,    store,  table,   talk,     terminal, ticked,      to_do,     undo,    unlock,
    unticked,   up,     wipe,    wireframe};

} // namespace weightroom::icon
