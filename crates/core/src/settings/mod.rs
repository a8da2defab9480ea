//! What users can set, and what is declared of a strategy.

mod kind;
mod options;
mod param;
mod setting;
mod strategy;

pub(crate) use self::kind::Kind;
pub use self::options::Options;
pub(crate) use self::param::{Access, Param};
pub(crate) use self::setting::Setting;
pub use self::strategy::Work;
pub(crate) use self::strategy::{ByQuestion, StrategyInfo, Words};
