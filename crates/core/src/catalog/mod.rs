//! Problems by name, for programs that know none in advance. Values cross this boundary as JSON.

mod entry;
mod explain;
mod file_kinds;
mod instance;
mod list;
mod merge;
mod misread;
mod open;
mod redo;
mod resume;

pub use self::entry::Entry;
pub use self::instance::{Instance, Style};
pub use self::list::Catalog;
