//! What some work allocates on the calling thread.

pub struct Memory {
    pub allocations: u64,
    pub peak_bytes: u64,
}

pub fn measure<T>(work: impl FnOnce() -> T) -> Memory {
    let counted = allocation_counter::measure(|| drop(std::hint::black_box(work())));
    Memory {
        allocations: counted.count_total,
        peak_bytes: counted.bytes_max,
    }
}
