#include "app/screens/screen_state.h"

#include <doctest/doctest.h>

#include "tests/support/tube.h"

namespace weightroom::test {

TEST_CASE(
    "the tools' settings are remembered, and a screen that was stored without them opens with the usual "
    "ones") {
    const Skeleton skeleton = make_tube().skeleton;
    ScreenState state{
        .in_hand = Implement::gradient,
        .brush = {.mode = PaintMode::scale, .factor = 1.5F, .extras = {0.25F, {Falloff::sharp, true}, true}},
        .pick = Pick::lasso,
        .tools = {ToolPage::mesh, true, false, {0.5F, 0.25F}, true, 0.75F, 0.25F, 0.125F, lower_left}};
    const ScreenState again = read_screen(text_of(state), {}, skeleton);
    CHECK(again.brush.extras == state.brush.extras);
    CHECK(again.tools.move_to == lower_left);
    CHECK(text_of(again) == text_of(state));

    const ScreenState older = read_screen(
        R"({"answer":"","bones":true,"camera":[0,1,0,20,5,3],"comparing":false,"in_hand":"select","joint":1,"limit":4,)"
        R"("mode":"smooth","painted_joint":2,"painting":false,"passes":10,"pick":2,"reply":"","size":2,)"
        R"("smooth_everything":false,"tone":0,"view":"weights","weight":0.25,"wireframe":false})",
        {}, skeleton);
    CHECK(older.in_hand == Implement::select);
    CHECK(older.pick == Pick::bone);
    CHECK(older.brush.mode == PaintMode::smooth);
    CHECK(older.brush.size == 2);
    CHECK(older.brush.extras == BrushExtras{});
    CHECK(older.tools.takes_hidden);
}

} // namespace weightroom::test
