//! Prints tables.

/// Prints the head of a table. Its first `labels` columns are text, and the rest are figures.
pub fn head(title: &str, labels: usize, headings: &[&str]) {
    println!("\n## {title}\n");
    row(headings);
    println!("|{}{}", "---|".repeat(labels), "--:|".repeat(headings.len() - labels));
}

pub fn row(cells: &[impl AsRef<str>]) {
    println!("| {} |", cells.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(" | "));
}

/// A peer's figure, and how many times shades' that is.
pub fn multiple(peer: f64, shades: f64) -> String {
    format!("{peer:.1} ({:.1}x)", peer / shades)
}
