//! Reading an amount of memory, such as `512M` or `1.5 GB`.

/// The bytes in `text`. As with GNU tools, `G` and `GiB` are 1024³ bytes and `GB` is 1000³.
/// A bare number is bytes. Letter case and spaces make no difference.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    if number.contains(',') {
        return Err("a comma may mean thousands or decimals: write 1500M or 1.5G".into());
    }
    let unit = bytes_in(&text.trim()[number.len()..]);
    let number = number.trim().parse::<f64>().ok();
    match number.zip(unit) {
        Some((number, unit)) if number >= 0.0 => Ok((number * unit).round() as u64),
        _ => Err("expected a size, such as 512M, 4G, 1.5GB or a number of bytes".into()),
    }
}

fn bytes_in(unit: &str) -> Option<f64> {
    if matches!(unit, "" | "b" | "byte" | "bytes") {
        return Some(1.0);
    }
    let (prefix, rest) = unit.split_at_checked(1)?;
    let base: f64 = match rest {
        "" | "i" | "ib" => 1024.0,
        "b" => 1000.0,
        _ => return None,
    };
    Some(base.powi("kmgtp".find(prefix)? as i32 + 1))
}
