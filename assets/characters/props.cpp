#include "assets/characters/props.h"

#include "assets/characters/plate.h"

namespace weightroom::modelling {
namespace {

/// The closed solid through the hoops, of which the first and the last are points.
Mesh solid(const std::vector<Hoop>& hoops, std::size_t half_edges, const Affine& frame) {
    return placed(mesh_of(sheet_of(net_of(hoops, half_edges))), frame);
}

Hoop oval(float y, float half_width, float half_depth, float boxiness = 0) {
    return {y, half_width, -half_depth, half_depth, boxiness};
}

Hoop circle(float y, float radius) {
    return oval(y, radius, radius);
}

} // namespace

Mesh sword() {
    return solid(
        {// The chape.
         circle(-0.68F, 0), oval(-0.672F, 0.01F, 0.006F), oval(-0.64F, 0.022F, 0.01F),
         oval(-0.592F, 0.027F, 0.012F), oval(-0.589F, 0.027F, 0.012F),
         // The scabbard, with a band and a locket.
         oval(-0.588F, 0.023F, 0.009F), oval(-0.39F, 0.026F, 0.01F), oval(-0.192F, 0.028F, 0.01F),
         oval(-0.19F, 0.032F, 0.0135F), oval(-0.168F, 0.032F, 0.0135F), oval(-0.166F, 0.028F, 0.01F),
         oval(-0.062F, 0.029F, 0.01F), oval(-0.06F, 0.033F, 0.0135F), oval(-0.003F, 0.034F, 0.0135F),
         oval(-0.001F, 0.026F, 0.008F),
         // The cross.
         oval(0.002F, 0.026F, 0.008F), oval(0.001F, 0.084F, 0.014F, 0.6F), oval(0.005F, 0.089F, 0.017F, 0.6F),
         oval(0.016F, 0.089F, 0.017F, 0.6F), oval(0.02F, 0.084F, 0.014F, 0.6F),
         // The grip and the pommel.
         oval(0.024F, 0.018F, 0.013F), oval(0.028F, 0.015F, 0.012F), oval(0.075F, 0.017F, 0.013F),
         oval(0.125F, 0.012F, 0.01F), oval(0.13F, 0.02F, 0.013F), oval(0.143F, 0.028F, 0.017F),
         oval(0.158F, 0.027F, 0.017F), oval(0.171F, 0.016F, 0.011F), circle(0.176F, 0)},
        8, frame_at({0.183F, 1.045F, 0.07F}, {-0.11F, 0.88F, 0.45F}, {1, 0, 0.1F}));
}

Mesh pouch() {
    constexpr float boxy = 0.8F;
    constexpr float flap_droop = -0.02F;
    return solid({{-0.13F, 0, 0.022F, 0.022F},
                  {-0.128F, 0.036F, 0.008F, 0.038F, boxy},
                  {-0.117F, 0.052F, 0.002F, 0.048F, boxy},
                  {-0.092F, 0.058F, 0, 0.053F, boxy},
                  {-0.042F, 0.055F, 0, 0.048F, boxy, flap_droop},
                  // The flap.
                  {-0.046F, 0.058F, -0.001F, 0.053F, boxy, flap_droop},
                  {-0.042F, 0.06F, -0.002F, 0.056F, boxy, flap_droop},
                  {-0.015F, 0.057F, -0.002F, 0.05F, boxy, flap_droop / 4},
                  {-0.003F, 0.05F, 0.001F, 0.04F, boxy},
                  {0.002F, 0.034F, 0.008F, 0.028F, boxy},
                  {0.003F, 0, 0.018F, 0.018F}},
                 10, frame_at({-0.166F, 1.062F, 0.015F}, {0.08F, 1, 0}, {-1, 0, 0.1F}));
}

Mesh shield() {
    return solid(
        {// The inside.
         circle(0.012F, 0), circle(0.008F, 0.12F), circle(-0.004F, 0.218F),
         // The rim.
         circle(-0.004F, 0.232F), circle(0, 0.236F), circle(0.014F, 0.236F), circle(0.018F, 0.232F),
         circle(0.022F, 0.21F),
         // The face.
         circle(0.017F, 0.207F), circle(0.034F, 0.145F), circle(0.044F, 0.078F),
         // The boss, on its flange.
         circle(0.049F, 0.076F), circle(0.051F, 0.056F), circle(0.056F, 0.053F), circle(0.074F, 0.041F),
         circle(0.085F, 0.022F), circle(0.089F, 0)},
        18, frame_at({0, 1.27F, -0.146F}, {0, -0.1F, -1}, {0, 1, 0}));
}

} // namespace weightroom::modelling
