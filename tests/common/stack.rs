//! The stack limit of child processes. Windows fixes an executable's stack size at link time, so
//! nothing changes there.

#[cfg(unix)]
use nix::sys::resource::{Resource, getrlimit, rlim_t, setrlimit};

/// AtCoder's memory limit. All of it may be stack.
pub const MEMORY_LIMIT_MIB: u32 = 1024;

/// Returns the stack limit for solutions: `MEMORY_LIMIT_MIB`, or the hard limit if that is lower.
#[cfg(unix)]
pub fn get_stack_limit_bytes() -> rlim_t {
    let (_, hard_limit) = getrlimit(Resource::RLIMIT_STACK).unwrap();
    hard_limit.min((MEMORY_LIMIT_MIB << 20).into())
}

/// Applies `get_stack_limit_bytes` to every process that is spawned later.
pub fn raise_stack_limit() {
    #[cfg(unix)]
    {
        let (_, hard_limit) = getrlimit(Resource::RLIMIT_STACK).unwrap();
        setrlimit(Resource::RLIMIT_STACK, get_stack_limit_bytes(), hard_limit).unwrap();
    }
}
