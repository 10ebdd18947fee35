create extension if not exists postgis with schema extensions;
create table districts (id int primary key, name text);
create table stops (id serial primary key, name text not null, district_id int references districts, place geometry(point, 4326));
create index on stops using gist (place);
insert into districts values (1, 'Centre');
insert into stops (name, district_id, place) values ('Louvre', 1, 'POINT(2.3376 48.8606)'), ('Orly', null, 'POINT(2.3652 48.7262)');
create function stops_within(lng float, lat float, metres float) returns setof stops stable language sql
  as 'select * from stops where st_dwithin(place::geography, st_point(lng, lat, 4326)::geography, metres)';
create function on_the_web(stops) returns int stable return st_x(st_transform($1.place, 3857))::int;
