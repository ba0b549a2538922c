#include "app/screens/flight.h"

#include <doctest/doctest.h>

#include "tests/support/tube.h"

namespace weightroom::test {

TEST_CASE("a flight comes to rest at each place on its way") {
    const Flight::Place bent{pose_of({tube_root, Axis::bend, 60}), {}};
    const Flight flight{.to = bent, .seconds = 3, .via = {bent, {}}};
    const auto degrees = [&](double time) {
        return flight.at(time).value().pose.degrees(tube_root, Axis::bend);
    };
    CHECK(degrees(1) == doctest::Approx(60));
    CHECK(degrees(2) == doctest::Approx(0));
    CHECK(degrees(2.5) == doctest::Approx(30));
    CHECK_FALSE(flight.at(3));
}

} // namespace weightroom::test
