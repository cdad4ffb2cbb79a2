//! Runs the Rust code in the README and the manual as tests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../README.zh.md")]
struct ChineseReadme;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../docs/clocks.md")]
struct Clocks;

#[cfg(doctest)]
#[doc = include_str!("../docs/analysis.md")]
struct Analysis;

#[cfg(doctest)]
#[doc = include_str!("../docs/protocols.md")]
struct Protocols;

#[cfg(doctest)]
#[doc = include_str!("../docs/toolbox.md")]
struct Toolbox;

#[cfg(doctest)]
#[doc = include_str!("../docs/matches.md")]
struct Matches;
