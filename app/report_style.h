#pragma once

#include <string_view>

namespace weightroom {

/// The look of the diagnosis report and the rig summary.
inline constexpr std::string_view report_style = R"css(
:root { color-scheme: dark; --card: #22262f; --line: #343a47; --muted: #9aa4b5; --fault: #ff7d8a; --note: #86caff; }
* { box-sizing: border-box; }
body { margin: 0; background: #15181e; color: #edf0f5; font: 16px/1.5 Inter, system-ui, sans-serif; }
main { max-width: 1080px; margin: 0 auto; padding: 48px 24px; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 32px; line-height: 1.2; }
h2 { margin: 40px 0 0; font-size: 22px; }
h3 { margin: 8px 0; font-size: 20px; line-height: 1.3; }
p { margin: 4px 0 12px; }
a { color: inherit; }
.muted, dt, th, summary { color: var(--muted); }
.verdict { margin: 20px 0; font-size: 20px; font-weight: 600; }
.sound { color: #5fd39a; }
.tag { padding: 2px 10px; border: 1px solid; border-radius: 99px; font-size: 13px; font-weight: 600; white-space: nowrap; }
.fault { color: var(--fault); }
.note { color: var(--note); }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 8px 16px 8px 0; border-bottom: 1px solid var(--line); text-align: left; }
th, dt, summary { font-size: 13px; font-weight: 600; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
article { display: grid; grid-template-columns: 11fr 9fr; margin: 20px 0; overflow: hidden; border-radius: 12px;
  background: var(--card); break-inside: avoid; }
figure { position: relative; align-self: start; margin: 0; }
figure img { display: block; width: 100%; height: auto; }
figure .whole { position: absolute; left: 10px; bottom: 10px; width: 24%; border: 1px solid #5a6375; border-radius: 8px; }
article > div { padding: 20px 24px; }
dl { margin: 0; }
dd { margin: 0 0 10px; }
summary { cursor: pointer; }
details p { max-height: 9em; overflow: auto; font: 13px/1.5 ui-monospace, monospace; }
@media (max-width: 760px) { article { grid-template-columns: 1fr; } }
)css";

} // namespace weightroom
