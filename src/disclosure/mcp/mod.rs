//! MCP servers as tools.

mod calling;
mod listing;

pub use calling::call;
pub use listing::list;
