-- The current version of a scene file. docs/files.md explains it.
-- NULL means inherited or unknown. Rows are in the order of their ordinal.
-- Node numbers are text, as in !da5ce840. Positions are WGS 84 degrees.

CREATE TABLE scene (
    ordinal             INTEGER PRIMARY KEY, -- one row
    name                TEXT NOT NULL,
    region              TEXT NOT NULL,
    region_chosen       INTEGER, -- 0 lets the first nodes give the scene their country's region
    centre_lat_deg      REAL, -- where the scene was started, which is shown until it has nodes
    centre_lon_deg      REAL,
    environment         TEXT NOT NULL,
    preset              TEXT,
    hop_limit           INTEGER,
    channels            TEXT, -- names, with a digest in place of each private key
    frequency_slot      INTEGER,
    frequency_mhz       REAL,
    spreading_factor    INTEGER,
    bandwidth_khz       REAL,
    coding_rate         INTEGER,
    building_height_m   REAL, -- this and the next three are guesses about a feed's nodes
    roof_share_pct      REAL,
    traffic_scale       REAL,
    redraw_guesses      INTEGER,
    model               TEXT NOT NULL,
    exponent            REAL,
    reference_loss_db   REAL,
    loss_offset_db      REAL NOT NULL,
    noise_floor_dbm     REAL NOT NULL,
    background_load_pct REAL NOT NULL,
    ideal_channel       INTEGER NOT NULL,
    capture_db          REAL NOT NULL,
    snr_cap_db          REAL NOT NULL,
    seed                INTEGER NOT NULL
) STRICT;

-- The user's own devices. The catalogue is in the program.
CREATE TABLE devices (
    ordinal          INTEGER PRIMARY KEY,
    id               TEXT NOT NULL,
    name             TEXT NOT NULL,
    hardware         TEXT NOT NULL,
    hardware_number  INTEGER NOT NULL,
    chip             TEXT NOT NULL,
    max_tx_power_dbm REAL,
    gain_dbi         REAL,
    listen_ma        REAL,
    send_ma          REAL,
    battery_mah      REAL,
    panel_w          REAL
) STRICT;

CREATE TABLE nodes (
    ordinal              INTEGER PRIMARY KEY,
    id                   TEXT NOT NULL,
    name                 TEXT NOT NULL,
    short_name           TEXT NOT NULL,
    enabled              INTEGER NOT NULL,
    mine                 INTEGER, -- 1 for the user's own node
    role                 TEXT NOT NULL,
    lat_deg              REAL,
    lon_deg              REAL,
    height_m             REAL NOT NULL,
    floor                INTEGER, -- that the height was given as; the ground floor is 1
    device               TEXT NOT NULL,
    tx_power_dbm         REAL,
    antenna              TEXT NOT NULL,
    gain_dbi             REAL,
    azimuth_deg          REAL NOT NULL,
    beamwidth_deg        REAL,
    front_to_back_db     REAL,
    antenna_pattern      TEXT, -- 360 losses in dB
    cable_loss_db        REAL NOT NULL,
    placement            TEXT NOT NULL,
    placement_loss_db    REAL,
    facing_deg           REAL,
    building_loss_db     REAL,
    surroundings         TEXT,
    noise_floor_dbm      REAL,
    sender_offset_db     REAL,
    preset               TEXT,
    hop_limit            INTEGER,
    channels             TEXT,
    frequency_slot       INTEGER,
    frequency_mhz        REAL,
    spreading_factor     INTEGER,
    bandwidth_khz        REAL,
    coding_rate          INTEGER,
    rebroadcast_mode     TEXT,
    favourites           TEXT, -- node numbers, separated by semicolons
    nodeinfo_interval_s  INTEGER,
    position_interval_s  INTEGER,
    telemetry_interval_s INTEGER,
    override_duty_cycle  INTEGER NOT NULL,
    licensed             INTEGER NOT NULL,
    listen_ma            REAL,
    send_ma              REAL,
    battery_mah          REAL,
    panel_w              REAL,
    site_status          TEXT, -- idea, asked, refused or built
    contact              TEXT,
    notes                TEXT NOT NULL,
    assumed              TEXT, -- the columns that an import had to guess, separated by spaces
    source               TEXT, -- NULL unless the node was imported
    source_lat_deg       REAL,
    source_lon_deg       REAL,
    source_uncertainty_m REAL,
    source_doubtful      INTEGER,
    source_values        TEXT, -- a JSON object: the settings as last imported
    last_heard           TEXT, -- RFC 3339, by the source
    channel_use_pct      REAL, -- as the node reported it
    airtime_pct          REAL
) STRICT;

-- Directions of links that are fixed at a measured SNR.
-- The columns after snr_db say how the ends stood when the link was pinned; NULL takes them as they stand now.
CREATE TABLE pins (
    ordinal       INTEGER PRIMARY KEY,
    from_id       TEXT NOT NULL,
    to_id         TEXT NOT NULL,
    snr_db        REAL NOT NULL,
    from_lat_deg  REAL,
    from_lon_deg  REAL,
    to_lat_deg    REAL,
    to_lon_deg    REAL,
    from_height_m REAL,
    to_height_m   REAL,
    frequency_mhz REAL,
    bandwidth_khz REAL,
    tx_power_dbm  REAL,
    gain_db       REAL -- of both antennas towards each other, less cables and placements
) STRICT;

CREATE TABLE measurements (
    ordinal      INTEGER PRIMARY KEY,
    from_id      TEXT,
    to_id        TEXT,
    from_lat_deg REAL,
    from_lon_deg REAL,
    to_lat_deg   REAL,
    to_lon_deg   REAL,
    snr_db       REAL NOT NULL,
    rssi_dbm     REAL,
    hops_away    INTEGER,
    time         TEXT, -- RFC 3339
    source       TEXT NOT NULL,
    sequence     INTEGER, -- the frame's number in a range test
    missed       INTEGER  -- 1 for a frame that was not heard; snr_db then means nothing
) STRICT;

CREATE TABLE areas (
    ordinal INTEGER PRIMARY KEY,
    name    TEXT NOT NULL,
    purpose TEXT NOT NULL, -- cover, permitted, no-go or route
    outline TEXT NOT NULL -- a JSON array of [longitude, latitude], not closed
) STRICT;

-- Terrain packed for the field.
CREATE TABLE terrain (
    ordinal INTEGER PRIMARY KEY,
    name    TEXT NOT NULL,
    data    BLOB NOT NULL
) STRICT;
