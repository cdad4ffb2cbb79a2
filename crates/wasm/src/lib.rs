//! The WebAssembly modules of the JavaScript package in `js/`. They convert values, and leave the
//! games to the other crates.
//!
//! Requests and replies are JSON, in one buffer. So no object crosses to JavaScript, where it would
//! have to be freed, and the build needs no generator of bindings.

#![allow(unsafe_code, reason = "for the exports, the imports and the allocator")]
#![cfg_attr(not(all(feature = "rules", feature = "records", feature = "engine")), allow(dead_code))]

mod allocator;
mod channel;
#[cfg(feature = "engine")]
mod engine;
mod failure;
#[cfg(feature = "records")]
mod files;
mod line;
mod record;
#[cfg(feature = "rules")]
mod rules;
mod times;
