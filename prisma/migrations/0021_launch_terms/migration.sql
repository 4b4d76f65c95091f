ALTER TABLE launches ADD language text, ADD return_url text;
