#pragma once

#include "app/screens/gallery/hall.h"
#include "app/screens/gallery/live_exhibit.h"
#include "app/screens/preferences.h"
#include "app/window/full_screen.h"

namespace weightroom {

/// The five slides of each exhibit.
enum class Beat : std::uint8_t { rest, motion, reveal, cause, fix };
inline constexpr std::array all_beats{Beat::rest, Beat::motion, Beat::reveal, Beat::cause, Beat::fix};

/// Classroom mode: the exhibits as a full-screen show. It has no use for the store.
class Classroom {
public:
    /// The hall has at least one exhibit, and outlives this.
    Classroom(Hall& hall, Graphics graphics, std::size_t first_exhibit, Preferences& preferences);

    /// Returns whether the show goes on.
    bool draw(Rect rect);
    /// JSON, for the probe.
    std::string probe_text() const;

private:
    enum class Pointer : std::uint8_t { laser, spotlight };

    /// One more slide follows the last exhibit's.
    std::size_t last_slide() const { return hall_.exhibits().size() * all_beats.size(); }
    std::size_t exhibit() const { return slide_ / all_beats.size(); }
    Beat beat() const { return all_beats[slide_ % all_beats.size()]; }

    void follow_keys();
    void follow_character(char character);
    void turn(int slides);
    void go_to(std::size_t slide);
    void cue();

    /// Each returns whether the picture was clicked.
    bool draw_slide(Rect rect);
    bool draw_pair(Rect rect);
    bool draw_picture(Half half, Rect rect);
    void draw_footer(Rect rect);
    void draw_pointer(Rect screen) const;

    FullScreen full_screen_;
    Hall& hall_;
    Graphics graphics_;
    Preferences& preferences_;
    std::size_t slide_;
    std::optional<std::size_t> cued_; ///< The slide that the live exhibit is set up for.
    std::optional<LiveExhibit> live_;
    Pointer pointer_ = Pointer::laser;
    bool pointing_ = false; ///< The mouse has moved since the slide came up.
    bool blank_ = false;
    bool ended_ = false;
};

} // namespace weightroom
