//! Pancakes and the 15-puzzle, beside the textbook programs in C.

use std::process::Command;

use anyhow::{Context, Result};

use crate::race::{Clock, Runner, printed, race};
use crate::{Args, alcuin, baseline};

pub(crate) fn pancakes(args: &Args) -> Result<()> {
    let (_folder, program) = baseline("pancake")?;
    let ours = || {
        let words = "explore permutations puzzle=pancake size=11 --threads 1";
        Ok(serde_json::from_str::<Vec<String>>(&alcuin(words, "/facts/levels")?)?.join(" "))
    };
    let theirs = || Ok(printed(Command::new(&program).arg("11"))?.trim().to_owned());
    let runners: [Runner; 2] = [Box::new(ours), Box::new(theirs)];
    let times = race(args.rounds, Clock::Processor, &runners)?;
    println!("The graph of 11 pancakes, processor seconds. Target: 30x faster.");
    println!("  alcuin {:.3}  pancake.c {:.3} ({:.1}x)", times[0], times[1], times[1] / times[0]);
    let words = "explore permutations puzzle=pancake size=12 --threads 1";
    let bits = 8.0 * alcuin(words, "/run/peak_bytes")?.parse::<f64>()? / 479_001_600.0;
    println!("  12 pancakes take {bits:.2} bits a state at the peak. Target: 3.");
    Ok(())
}

pub(crate) fn fifteen(args: &Args) -> Result<()> {
    let (_folder, program) = baseline("fifteen")?;
    println!("The 15-puzzle, tables included, processor seconds. Target: 5x faster on the first.");
    for tiles in [
        "13,6,15,9/8,12,14,10/0,1,3,5/7,11,2,4",
        "12,0,2,4/10,15,14,13/3,6,8,9/5,7,1,11",
        "7,15,11,4/14,1,2,8/9,12,3,6/10,0,13,5",
    ] {
        let ours = || alcuin(&format!("solve sliding tiles={tiles} --threads 1"), "/value");
        let theirs = || {
            let text = printed(Command::new(&program).arg(tiles))?;
            Ok(text.split(' ').next().context("the peer printed no length")?.to_owned())
        };
        let runners: [Runner; 2] = [Box::new(ours), Box::new(theirs)];
        let times = race(args.rounds, Clock::Processor, &runners)?;
        let (ours, theirs) = (times[0], times[1]);
        println!("  {tiles}  alcuin {ours:.3}  fifteen.c {theirs:.3} ({:.1}x)", theirs / ours);
    }
    Ok(())
}
