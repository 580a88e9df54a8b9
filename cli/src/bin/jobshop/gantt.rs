//! A schedule as a Gantt chart: a row for each machine, and a color for each job.

use std::fmt::Write;

use backtrail_cli::problems::jobshop::shop::{Schedule, Shop};

const WIDTH: f64 = 900.0;
const ROW: usize = 28;

pub fn svg(shop: &Shop, schedule: &Schedule, makespan: i64) -> String {
    let (scale, bottom) = (WIDTH / makespan.max(1) as f64, ROW * shop.machines);
    let mut out = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="960" height="{height}" viewBox="-44 -8 960 {height}" font-family="sans-serif" font-size="12" text-anchor="middle">
<title>A schedule of {jobs} jobs that ends at {makespan}</title>
<rect x="-44" y="-8" width="960" height="{height}" fill="#f8f4ea"/>
<path d="M0 0V{bottom}H{WIDTH}" fill="none" stroke="#4a5263"/>
<text y="{axis}">0</text><text x="{WIDTH}" y="{axis}" text-anchor="end">{makespan}</text>
"##,
        height = bottom + 32,
        axis = bottom + 16,
        jobs = shop.jobs.len(),
    );
    for machine in 0..shop.machines {
        let _ = writeln!(
            out,
            r#"<text x="-22" y="{}">M{machine}</text>"#,
            ROW * machine + 16
        );
    }
    for (job, (operations, starts)) in shop.jobs.iter().zip(schedule).enumerate() {
        // Steps of the golden angle keep neighboring jobs apart in color.
        let hue = job * 137 % 360;
        for (operation, &start) in operations.iter().zip(starts) {
            let (x, width) = (start as f64 * scale, operation.length as f64 * scale);
            let (y, end) = (ROW * operation.machine, start + operation.length);
            let _ = writeln!(
                out,
                r##"<rect class="operation" x="{x:.2}" y="{y}" width="{width:.2}" height="24" fill="hsl({hue},60%,72%)" stroke="#4a5263" stroke-width=".5"><title>job {job}: {start} to {end}</title></rect>"##
            );
            if width >= 16.0 {
                let _ = writeln!(
                    out,
                    r#"<text x="{:.2}" y="{}">{job}</text>"#,
                    x + width / 2.0,
                    y + 16
                );
            }
        }
    }
    out + "</svg>\n"
}
