//! A user's crate, written against the first release. Add to it, but never change what is here:
//! if it no longer builds or passes, a user's program has been broken.

#![cfg(test)]

mod author;
mod user;
