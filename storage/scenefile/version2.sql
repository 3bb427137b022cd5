-- Turns a file of version 1 into one of version 2, as schema.sql describes it.

ALTER TABLE scene ADD region_chosen INTEGER;
ALTER TABLE scene ADD centre_lat_deg REAL;
ALTER TABLE scene ADD centre_lon_deg REAL;

ALTER TABLE pins ADD from_lat_deg REAL;
ALTER TABLE pins ADD from_lon_deg REAL;
ALTER TABLE pins ADD to_lat_deg REAL;
ALTER TABLE pins ADD to_lon_deg REAL;
ALTER TABLE pins ADD from_height_m REAL;
ALTER TABLE pins ADD to_height_m REAL;
ALTER TABLE pins ADD frequency_mhz REAL;
ALTER TABLE pins ADD bandwidth_khz REAL;
ALTER TABLE pins ADD tx_power_dbm REAL;
ALTER TABLE pins ADD gain_db REAL;

ALTER TABLE measurements ADD sequence INTEGER;
ALTER TABLE measurements ADD missed INTEGER;

ALTER TABLE nodes ADD last_heard TEXT;
ALTER TABLE nodes ADD channel_use_pct REAL;
ALTER TABLE nodes ADD airtime_pct REAL;
ALTER TABLE nodes ADD sender_offset_db REAL;
ALTER TABLE nodes ADD mine INTEGER;
ALTER TABLE nodes ADD floor INTEGER;
ALTER TABLE nodes ADD facing_deg REAL;
ALTER TABLE nodes ADD building_loss_db REAL;

ALTER TABLE scene ADD building_height_m REAL;
ALTER TABLE scene ADD roof_share_pct REAL;
ALTER TABLE scene ADD traffic_scale REAL;
ALTER TABLE scene ADD redraw_guesses INTEGER;

ALTER TABLE nodes ADD site_status TEXT;
ALTER TABLE nodes ADD contact TEXT;
