//! The instruction sets that there are kernels for, and which of them this CPU has.

use core::fmt;

/// Whether the CPU has all these features. The vector kernels rely on it for their safety.
///
/// An x86-64 target without SSE2, such as a kernel or UEFI, has its vector registers turned off.
macro_rules! has {
    ($($feature:tt),*) => {{
        #[cfg(all(feature = "std", target_arch = "x86_64", target_feature = "sse2"))]
        let found = $(std::is_x86_feature_detected!($feature))&&*;
        #[cfg(not(all(feature = "std", target_arch = "x86_64", target_feature = "sse2")))]
        let found = cfg!(all(
            target_arch = "x86_64", target_feature = "sse2", $(target_feature = $feature),*
        ));
        found
    }};
}

/// The instructions that the queens counter or an exact cover uses. Every kernel gives the same
/// results.
///
/// It displays as its name, and parses from that or from `auto`, in any letter case.
///
/// ```
/// use backtrail::queens::Kernel;
///
/// assert_eq!("portable".parse(), Ok(Kernel::Portable));
/// assert_eq!("auto".parse(), Ok(Kernel::best()));
/// assert!(Kernel::best().is_available());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// For x86-64 with AVX2, BMI1, BMI2 and POPCNT.
    Avx2,
    /// For any CPU.
    Portable,
    /// For x86-64 that also has AVX-512F and VPOPCNTDQ. An exact cover uses only its AVX2.
    Avx512,
}

impl Kernel {
    /// Every kernel of this version, fastest first, whether or not this CPU can run it.
    pub const ALL: &'static [Self] = &[Self::Avx512, Self::Avx2, Self::Portable];

    /// The fastest kernel that this CPU can run.
    pub fn best() -> Self {
        let mut kernels = Self::ALL.iter().copied();
        (kernels.find(|kernel| kernel.is_available())).unwrap_or(Self::Portable)
    }

    /// Whether this CPU can run the kernel. Without the feature `std` the CPU is not asked, and
    /// only the build's target features count.
    pub fn is_available(self) -> bool {
        match self {
            Self::Avx512 => Self::Avx2.is_available() && has!("avx512f", "avx512vpopcntdq"),
            Self::Avx2 => has!("avx2", "bmi1", "bmi2", "popcnt"),
            Self::Portable => true,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Portable => "portable",
        }
    }
}

/// The same as [`Kernel::best`].
impl Default for Kernel {
    fn default() -> Self {
        Self::best()
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
