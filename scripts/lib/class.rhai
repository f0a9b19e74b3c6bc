// A folder of students' outputs, and its table of formats.

// Every file as #{path, name}. The name of one in a subfolder starts with that folder's.
fn all_files(folder) {
    let count = files(`${folder}/**`).len();
    let found = [];
    let glob = folder;
    let depth = 0;
    while found.len() < count {
        glob += "/*";
        depth += 1;
        for path in files(glob) {
            let slashed = path;
            slashed.replace("\\", "/");
            let name = slashed.split("/").extract(-depth).reduce(|all, part| if all == () { part } else { `${all}/${part}` });
            found.push(#{path: path, name: name});
        }
    }
    found.sort(|a, b| if a.name < b.name { -1 } else { 1 });
    found
}

fn trimmed(value) {
    let text = `${value}`;
    text.trim();
    text
}

// The options for each file that the table names, and warnings about what in it has no effect.
fn read_formats(path, names) {
    let options = #{};
    let warnings = [];
    for row in load_table(path) {
        let file = ();
        let stated = #{};
        for column in row.keys() {
            let key = column.to_lower();
            let value = row[column];
            let warning = `${path}: the column "${column}" is ignored; the columns are file, alive, dead and coordinates.`;
            if key == "file" {
                file = trimmed(value);
            } else if key !in ["alive", "dead", "coordinates"] {
                if warning !in warnings { warnings.push(warning) }
            } else if trimmed(value) != "" {
                stated[key] = trimmed(value);
            } else if key == "dead" && value != () && value != "" {
                stated.dead = " ";
            }
        }
        if file == () { throw `${path} needs a column "file", but its first line names ${row.keys()}` }
        if file in options { throw `${path} has two rows for "${file}"` }
        if file !in names {
            let meant = names.filter(|name| file != "" && name.to_lower().starts_with(file.to_lower()));
            let hint = if meant.is_empty() { "" } else { ` Did you mean "${meant[0]}"?` };
            warnings.push(`${path}: there is no file "${file}", so its row is ignored.${hint}`);
        }
        options[file] = stated;
    }
    #{options: options, warnings: warnings}
}

// Its `outputs`, each as #{path, name, options}, and the `warnings` about its table.
fn open(folder) {
    let outputs = all_files(folder);
    let tables = outputs.drain(|file| file.name.to_lower() == "formats.csv");
    if outputs.is_empty() { throw `there are no files in ${folder}` }
    let formats = #{options: #{}, warnings: []};
    for table in tables { formats = read_formats(table.path, outputs.map(|file| file.name)) }
    #{outputs: outputs.map(|file| file + #{options: formats.options[file.name] ?? #{}}), warnings: formats.warnings}
}
