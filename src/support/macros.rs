//! Shorthand for methods that would otherwise be written out many times.

/// Writes methods that only call the method of the same name on `$target`.
macro_rules! forward {
    (to $target:expr; $(
        fn $name:ident $(<$life:lifetime>)? (&$($this:ident)+ $(, $argument:ident: $kind:ty)*)
            $(-> $result:ty)?;
    )*) => {$(
        #[inline(always)]
        fn $name $(<$life>)? (&$($this)+ $(, $argument: $kind)*) $(-> $result)? {
            $target.$name($($argument),*)
        }
    )*};
}

/// Implements a `Debug` that shows only these values, for a type that holds closures or states.
macro_rules! debug_as {
    ([$($generics:tt)*] $name:ident $(<$($argument:tt),*>)?, |$this:ident| {
        $($field:ident: $value:expr),*
    }) => {
        impl<$($generics)*> core::fmt::Debug for $name $(<$($argument),*>)? {
            fn fmt(&$this, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name))
                    $(.field(stringify!($field), &$value))*
                    .finish_non_exhaustive()
            }
        }
    };
}
